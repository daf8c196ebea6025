import listbuilder.fields
from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('leagues', '0001_initial'),
    ]

    operations = [
        migrations.AlterField(
            model_name='armylist',
            name='document',
            field=listbuilder.fields.DocumentField(),
        ),
        migrations.AlterField(
            model_name='event',
            name='house_rules',
            field=listbuilder.fields.DocumentField(default=dict, help_text="The ruleset's switches, by key."),
        ),
        migrations.AlterField(
            model_name='event',
            name='scoring',
            field=listbuilder.fields.DocumentField(help_text='Versioned; see `scoring.py`.'),
        ),
    ]
