import listbuilder.fields
from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('rosters', '0002_versions_links_and_holdings'),
    ]

    operations = [
        migrations.AlterField(
            model_name='keptversion',
            name='document',
            field=listbuilder.fields.DocumentField(),
        ),
        migrations.AlterField(
            model_name='roster',
            name='document',
            field=listbuilder.fields.DocumentField(),
        ),
        migrations.AlterField(
            model_name='step',
            name='document',
            field=listbuilder.fields.DocumentField(),
        ),
    ]
