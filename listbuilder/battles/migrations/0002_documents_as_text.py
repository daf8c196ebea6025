import listbuilder.fields
from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('battles', '0001_initial'),
    ]

    operations = [
        migrations.AlterField(
            model_name='battle',
            name='clock_spent',
            field=listbuilder.fields.DocumentField(default=list, help_text='Seconds by player, to `clock_since`.'),
        ),
        migrations.AlterField(
            model_name='battle',
            name='options',
            field=listbuilder.fields.DocumentField(default=dict),
        ),
        migrations.AlterField(
            model_name='battle',
            name='scores',
            field=listbuilder.fields.DocumentField(default=list),
        ),
        migrations.AlterField(
            model_name='battle',
            name='setup',
            field=listbuilder.fields.DocumentField(help_text='Written once, when all seats are taken.', null=True),
        ),
        migrations.AlterField(
            model_name='seat',
            name='army',
            field=listbuilder.fields.DocumentField(help_text='A setup of this army alone, until play begins.', null=True),
        ),
        migrations.AlterField(
            model_name='step',
            name='events',
            field=listbuilder.fields.DocumentField(),
        ),
        migrations.AlterField(
            model_name='step',
            name='snapshot',
            field=listbuilder.fields.DocumentField(),
        ),
    ]
