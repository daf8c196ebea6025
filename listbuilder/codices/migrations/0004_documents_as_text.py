import listbuilder.fields
from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('codices', '0003_private_games'),
    ]

    operations = [
        migrations.AlterField(
            model_name='revision',
            name='house_rules',
            field=listbuilder.fields.DocumentField(help_text='The overlay on its files, if any.', null=True),
        ),
        migrations.AlterField(
            model_name='revision',
            name='notes',
            field=listbuilder.fields.DocumentField(default=list, help_text='What the engine did not understand in it.'),
        ),
    ]
