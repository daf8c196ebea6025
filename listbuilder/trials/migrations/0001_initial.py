import django.db.models.deletion
import django.utils.timezone
import listbuilder.fields
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('rosters', '0003_documents_as_text'),
    ]

    operations = [
        migrations.CreateModel(
            name='Trial',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('roster_version', models.PositiveIntegerField()),
                ('opponent', models.TextField()),
                ('setup', listbuilder.fields.DocumentField()),
                ('games', models.PositiveSmallIntegerField(help_text='How many were asked for.')),
                ('state', models.CharField(choices=[('running', 'Running'), ('done', 'Done'), ('stopped', 'Stopped'), ('late', 'Out Of Time'), ('failed', 'Failed')], default='running', max_length=10)),
                ('fault', models.TextField(blank=True)),
                ('runner', models.CharField(blank=True, help_text='The task that may play now.', max_length=32)),
                ('seconds', models.FloatField(default=0, help_text='Spent on playing.')),
                ('skipped', models.PositiveSmallIntegerField(default=0, help_text='Games that did not finish.')),
                ('results', listbuilder.fields.DocumentField(default=list)),
                ('played', models.PositiveSmallIntegerField(default=0)),
                ('win_rate', models.FloatField(help_text='With `played`, sums `results` up for lists.', null=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('updated_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('roster', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='trials', to='rosters.roster')),
            ],
            options={
                'ordering': ['-created_at'],
            },
        ),
    ]
