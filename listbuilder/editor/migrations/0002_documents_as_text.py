import listbuilder.fields
from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('editor', '0001_initial'),
    ]

    operations = [
        migrations.AlterField(
            model_name='houserules',
            name='document',
            field=listbuilder.fields.DocumentField(help_text="The engine's `Overlay`."),
        ),
    ]
