from django.db import migrations

import listbuilder.fields


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0003_on_screen"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="undo_agreed",
            field=listbuilder.fields.DocumentField(
                default=list, help_text="Who has agreed to that so far."
            ),
        ),
        migrations.AlterField(
            model_name="battle",
            name="layout",
            field=listbuilder.fields.DocumentField(
                default=dict, help_text="The table's own, until play begins."
            ),
        ),
    ]
