import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Document',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('key', models.CharField(max_length=200, unique=True)),
            ],
            options={
                'ordering': ['key'],
            },
        ),
        migrations.CreateModel(
            name='Edition',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('file_name', models.CharField(help_text='As its owner knew it.', max_length=255)),
                ('kind', models.CharField(max_length=10)),
                ('sha256', models.CharField(db_index=True, max_length=64)),
                ('file', models.FileField(max_length=200, upload_to='')),
                ('text_file', models.FileField(max_length=200, upload_to='')),
                ('index_file', models.FileField(max_length=200, upload_to='')),
                ('label', models.CharField(max_length=200)),
                ('position', models.PositiveIntegerField(help_text='Later editions have higher positions.')),
                ('title', models.CharField(max_length=500)),
                ('url', models.URLField(blank=True, max_length=2000)),
                ('page_labels', models.JSONField(default=list, help_text='The number printed on each page.')),
                ('unreadable_pages', models.JSONField(default=list, help_text='PDF pages that are pictures.')),
                ('withdrawn', models.BooleanField(default=False)),
                ('document', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='editions', to='sources.document')),
            ],
            options={
                'ordering': ['document_id', 'position'],
            },
        ),
        migrations.CreateModel(
            name='Alias',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('key', models.CharField(max_length=200, unique=True)),
                ('edition', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='aliases', to='sources.edition')),
            ],
            options={
                'verbose_name_plural': 'aliases',
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('file_name', models.CharField(help_text='As its owner knew it.', max_length=255)),
                ('kind', models.CharField(max_length=10)),
                ('sha256', models.CharField(db_index=True, max_length=64)),
                ('file', models.FileField(max_length=200, upload_to='')),
                ('text_file', models.FileField(max_length=200, upload_to='')),
                ('index_file', models.FileField(max_length=200, upload_to='')),
                ('resembles', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='sources.document')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
    ]
