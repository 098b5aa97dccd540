import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Activity',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('action', models.CharField(db_index=True, max_length=60)),
                ('subject', models.TextField()),
                ('detail', models.TextField(blank=True)),
            ],
            options={
                'verbose_name_plural': 'activities',
                'ordering': ['-pk'],
            },
        ),
    ]
