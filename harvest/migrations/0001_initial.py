import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('sources', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Correction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('rule', models.CharField(max_length=16)),
                ('direction', models.CharField(max_length=20)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='PhraseList',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('phrases', models.JSONField()),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Pull',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('source', models.TextField(help_text="A file's name, or Neo4j. Never an address.")),
                ('nodes', models.PositiveIntegerField()),
                ('new', models.PositiveIntegerField()),
                ('changed', models.PositiveIntegerField()),
                ('gone', models.PositiveIntegerField()),
                ('returned', models.PositiveIntegerField(help_text='Changed after a decision, so open again.')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='QuarryNode',
            fields=[
                ('key', models.CharField(max_length=16, primary_key=True, serialize=False)),
                ('label', models.CharField(db_index=True, max_length=200)),
                ('words', models.TextField(help_text='What a search looks in.')),
                ('properties', models.JSONField()),
                ('edges', models.JSONField(help_text="The type, target's key and properties of each.")),
            ],
        ),
        migrations.CreateModel(
            name='Rule',
            fields=[
                ('id', models.CharField(max_length=16, primary_key=True, serialize=False)),
                ('name', models.TextField()),
                ('threshold', models.TextField()),
                ('condition', models.TextField(blank=True)),
                ('warning', models.TextField(blank=True)),
                ('direction', models.CharField(help_text="As the quarry's words suggest it.", max_length=20)),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Candidate',
            fields=[
                ('id', models.CharField(max_length=16, primary_key=True, serialize=False)),
                ('origin', models.CharField(choices=[('rule', 'Rule'), ('promotion', 'Promotion'), ('quote', 'Quote')], max_length=10)),
                ('gone', models.BooleanField(default=False)),
                ('state', models.CharField(choices=[('open', 'Open'), ('authored', 'Authored'), ('covered', 'Covered'), ('dismissed', 'Dismissed')], default='open', max_length=10)),
                ('group', models.CharField(db_index=True, help_text="Its lead's id.", max_length=16)),
                ('survivor', models.CharField(blank=True, help_text='Set by a merge.', max_length=16)),
                ('wording', models.TextField(blank=True, help_text='Typed for the group at a merge.')),
                ('suggested', models.CharField(db_index=True, help_text='Its group if nobody had decided anything.', max_length=16)),
                ('kind', models.CharField(max_length=20)),
                ('rank', models.PositiveSmallIntegerField(help_text='Severity, then kind.')),
                ('queued', models.BooleanField(help_text='In the default queue.')),
                ('rule', models.TextField()),
                ('survey', models.CharField(blank=True, db_index=True, max_length=40)),
                ('start', models.PositiveIntegerField(default=0)),
                ('end', models.PositiveIntegerField(default=0)),
                ('terms', models.TextField(help_text='Those of its title and its own wording, with repeats.')),
                ('words', models.TextField(help_text='What a search looks in.')),
                ('previous_text', models.TextField(blank=True, help_text='Before a pull last changed it.')),
                ('nearest', models.JSONField(default=list, help_text='Ids of the likeliest duplicates.')),
                ('stored_passages', models.JSONField(default=list)),
                ('stored_finding', models.JSONField()),
                ('edition', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='sources.edition')),
            ],
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('action', models.CharField(choices=[('merge', 'merged'), ('split', 'split'), ('dismiss', 'dismissed'), ('cover', 'marked as covered'), ('author', 'wrote an item from'), ('reopen', 'reopened'), ('undo', 'undid a decision on')], max_length=10)),
                ('subject', models.TextField(help_text='Its candidates in words, as they read then.')),
                ('note', models.TextField(blank=True, help_text="A reason, an item's id or a better wording.")),
                ('lead', models.ForeignKey(help_text='Of a merge, the survivor.', on_delete=django.db.models.deletion.PROTECT, related_name='+', to='harvest.candidate')),
                ('undoes', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='undo', to='harvest.decision')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.AddField(
            model_name='candidate',
            name='verdict',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='harvest.decision'),
        ),
        migrations.CreateModel(
            name='Part',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('chosen', models.BooleanField(help_text='False if a merge or split left it out.')),
                ('candidate', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='parts', to='harvest.candidate')),
                ('decision', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='parts', to='harvest.decision')),
            ],
        ),
        migrations.AddField(
            model_name='candidate',
            name='pull',
            field=models.ForeignKey(help_text='The last in which it was new, changed or gone.', null=True, on_delete=django.db.models.deletion.PROTECT, to='harvest.pull'),
        ),
        migrations.CreateModel(
            name='QuarryDocument',
            fields=[
                ('id', models.CharField(max_length=16, primary_key=True, serialize=False)),
                ('name', models.TextField()),
                ('title', models.TextField(blank=True)),
                ('survey', models.TextField(blank=True)),
                ('year', models.PositiveSmallIntegerField(null=True)),
                ('edition', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='sources.edition')),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.AddField(
            model_name='candidate',
            name='documents',
            field=models.ManyToManyField(related_name='candidates', to='harvest.quarrydocument'),
        ),
        migrations.AddIndex(
            model_name='candidate',
            index=models.Index(fields=['state', 'gone', 'queued', 'rank', 'edition', 'start', 'id', 'group'], name='candidate_queue'),
        ),
    ]
