import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('harvest', '0001_initial'),
        ('sources', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Domain',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('prefix', models.CharField(max_length=27, validators=[django.core.validators.RegexValidator('^[A-Z]+\\Z', 'Use capital letters only, such as MOE.')])),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Item',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('context_id', models.CharField(max_length=60, unique=True)),
                ('status', models.CharField(choices=[('draft', 'Draft'), ('submitted', 'Submitted'), ('returned', 'Returned'), ('approved', 'Approved')], default='draft', max_length=20)),
                ('retired', models.BooleanField(default=False)),
                ('ever_published', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ['context_id'],
            },
        ),
        migrations.CreateModel(
            name='Citation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('document_name', models.CharField(help_text='The id or alias, as given.', max_length=200)),
                ('edition_label', models.CharField(blank=True, help_text='As given.', max_length=200)),
                ('standing', models.CharField(choices=[('located', 'Verified'), ('not_found', 'Quote not found'), ('several', 'Quote stands in several places'), ('no_quote', 'No quote'), ('unreadable', 'Page has no readable text'), ('not_in_library', 'Not in the library'), ('judgment', 'Expert judgment')], max_length=20)),
                ('quote', models.TextField(blank=True)),
                ('start', models.PositiveIntegerField(null=True)),
                ('end', models.PositiveIntegerField(null=True)),
                ('section', models.TextField(blank=True)),
                ('given_page', models.CharField(blank=True, max_length=200)),
                ('pdf_page', models.PositiveIntegerField(null=True)),
                ('last_pdf_page', models.PositiveIntegerField(null=True)),
                ('extraction_method', models.CharField(default='manual', max_length=20)),
                ('historical', models.BooleanField(default=False)),
                ('judgment', models.JSONField(null=True)),
                ('extra', models.JSONField(default=dict, help_text='Unknown keys of an imported source.')),
                ('document', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='citations', to='sources.document')),
                ('edition', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='citations', to='sources.edition')),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='citations', to='curation.item')),
            ],
        ),
        migrations.CreateModel(
            name='Check',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('current', models.BooleanField(default=True, help_text='False while another supersedes it.')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('outcome', models.CharField(max_length=20)),
                ('reason', models.TextField(blank=True)),
                ('start', models.PositiveIntegerField(null=True)),
                ('end', models.PositiveIntegerField(null=True)),
                ('pdf_page', models.PositiveIntegerField(null=True)),
                ('quote', models.TextField(blank=True, help_text='The quote or its successor, as it now reads.')),
                ('spans', models.JSONField(default=dict, help_text='Successors, and the stretches compared.')),
                ('edit', models.TextField(blank=True, help_text='The change in a few words.')),
                ('against', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='checks', to='sources.edition')),
                ('cited', models.ForeignKey(help_text='Null if not yet added.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='sources.edition')),
                ('citation', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='checks', to='curation.citation')),
            ],
        ),
        migrations.CreateModel(
            name='Category',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('prefix', models.CharField(max_length=27, validators=[django.core.validators.RegexValidator('^[A-Z]+\\Z', 'Use capital letters only, such as MOE.')])),
                ('domain', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='categories', to='curation.domain')),
            ],
            options={
                'verbose_name_plural': 'categories',
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Flag',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('kind', models.CharField(choices=[('removed', 'Quote removed'), ('quote_changed', 'Quote changed'), ('by_hand', 'Flagged by hand'), ('unchecked', 'Unchecked'), ('section_changed', 'Section changed'), ('judgment_due', 'Judgment due')], max_length=20)),
                ('due', models.DateField(help_text='When an expert judgment comes up for review.', null=True)),
                ('note', models.TextField(blank=True)),
                ('risk', models.PositiveSmallIntegerField(choices=[(0, 'A number that the item states changed in the quote'), (1, 'A number changed in the quote'), (2, 'A negation changed in the quote'), (3, 'A modal verb changed in the quote'), (4, 'Other words changed')], default=4)),
                ('group', models.CharField(blank=True, help_text='Equal for the same edit.', max_length=64)),
                ('citation', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='flags', to='curation.citation')),
                ('finding', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='flag', to='curation.check')),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='flags', to='curation.item')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('decision', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='link', to='harvest.decision')),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='links', to='curation.item')),
            ],
        ),
        migrations.CreateModel(
            name='Overlap',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('cited', models.BooleanField(help_text="The item cites the candidate's likely passage.")),
                ('candidate', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='overlaps', to='harvest.candidate')),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='curation.item')),
            ],
        ),
        migrations.CreateModel(
            name='Pack',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.CharField(max_length=60, unique=True, validators=[django.core.validators.RegexValidator('^[A-Za-z0-9][A-Za-z0-9_-]*$', 'Use letters, digits, - and _, such as acs.')], verbose_name='id')),
                ('name', models.CharField(max_length=200)),
                ('imported_version', models.CharField(blank=True, max_length=200)),
                ('extra', models.JSONField(blank=True, default=dict, help_text='Unknown manifest keys.')),
                ('parent', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='children', to='curation.pack')),
            ],
            options={
                'ordering': ['slug'],
            },
        ),
        migrations.AddField(
            model_name='item',
            name='pack',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='items', to='curation.pack'),
        ),
        migrations.AddField(
            model_name='domain',
            name='pack',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='domains', to='curation.pack'),
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('number', models.PositiveIntegerField()),
                ('origin', models.CharField(choices=[('person', 'Person'), ('import', 'Import')], max_length=10)),
                ('author', models.CharField(help_text='Whose words these are. Moving a citation keeps the author.', max_length=150)),
                ('note', models.TextField(blank=True)),
                ('import_digest', models.CharField(blank=True, help_text='Identifies an imported item as its file gave it.', max_length=64)),
                ('domain', models.CharField(max_length=200)),
                ('category', models.CharField(max_length=200)),
                ('latitude', models.CharField(max_length=10)),
                ('context_text', models.TextField()),
                ('triggers', models.JSONField(default=list)),
                ('thread_edges', models.JSONField(default=list)),
                ('confidence', models.CharField(max_length=20)),
                ('synthesis_note', models.TextField(blank=True)),
                ('limitations', models.TextField(blank=True)),
                ('first_vintage', models.PositiveSmallIntegerField(null=True)),
                ('last_vintage', models.PositiveSmallIntegerField(null=True)),
                ('extra', models.JSONField(default=dict, help_text='Unknown keys of an imported item.')),
                ('provenance_extra', models.JSONField(default=dict, help_text='Those of its provenance.')),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='revisions', to='curation.item')),
            ],
            options={
                'ordering': ['item_id', 'number'],
            },
        ),
        migrations.CreateModel(
            name='Resolution',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('kind', models.CharField(choices=[('still_valid', 'Still valid'), ('revise', 'Revise'), ('retire', 'Retire'), ('history', 'Keep as history')], max_length=20)),
                ('note', models.TextField(blank=True)),
                ('batch', models.UUIDField(db_index=True, help_text='Equal for flags resolved at once.')),
                ('undone_by', models.CharField(blank=True, max_length=150)),
                ('undone_at', models.DateTimeField(null=True)),
                ('flag', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='resolutions', to='curation.flag')),
                ('successor', models.ForeignKey(help_text='The new citation.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='curation.citation')),
                ('answer', models.ForeignKey(help_text='The one it led to.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='curation.revision')),
                ('base', models.ForeignKey(help_text='The revision that was judged.', on_delete=django.db.models.deletion.PROTECT, related_name='+', to='curation.revision')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.AddField(
            model_name='item',
            name='approved',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='curation.revision'),
        ),
        migrations.AddField(
            model_name='item',
            name='latest',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='curation.revision'),
        ),
        migrations.AddField(
            model_name='item',
            name='released',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='curation.revision'),
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('kind', models.CharField(choices=[('commented', 'commented'), ('submitted', 'submitted'), ('taken_back', 'took back'), ('approved', 'approved'), ('returned', 'returned'), ('retired', 'retired'), ('reinstated', 'reinstated'), ('renamed', 'renamed')], max_length=20)),
                ('note', models.TextField(blank=True)),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='events', to='curation.item')),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='curation.revision')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Approval',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('kind', models.CharField(choices=[('second_reader', 'approved'), ('self', 'self-approved'), ('elsewhere', 'imported as reviewed elsewhere')], max_length=20)),
                ('carried_from', models.ForeignKey(help_text='The revision that was read, if this one only moves a citation.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='curation.revision')),
                ('revision', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='approval', to='curation.revision')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='RevisionCitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('citation', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='uses', to='curation.citation')),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='uses', to='curation.revision')),
            ],
            options={
                'ordering': ['position'],
            },
        ),
        migrations.CreateModel(
            name='Support',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('finding', models.CharField(choices=[('supports', 'Supports the item'), ('unsettled', 'Does not settle it'), ('contradicts', 'Contradicts it')], max_length=20)),
                ('citation', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='curation.citation')),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='supports', to='curation.event')),
            ],
        ),
        migrations.AddConstraint(
            model_name='check',
            constraint=models.UniqueConstraint(condition=models.Q(('current', True)), fields=('citation',), name='one_current_check'),
        ),
        migrations.AddConstraint(
            model_name='category',
            constraint=models.UniqueConstraint(fields=('domain', 'name'), name='one_category_a_name'),
        ),
        migrations.AddConstraint(
            model_name='domain',
            constraint=models.UniqueConstraint(fields=('pack', 'name'), name='one_domain_a_name'),
        ),
        migrations.AddConstraint(
            model_name='revision',
            constraint=models.UniqueConstraint(fields=('item', 'number'), name='one_revision_a_number'),
        ),
        migrations.AddConstraint(
            model_name='revisioncitation',
            constraint=models.UniqueConstraint(fields=('revision', 'position'), name='one_citation_a_place'),
        ),
    ]
