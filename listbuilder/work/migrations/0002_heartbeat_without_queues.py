from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("work", "0001_initial")]

    operations = [migrations.RemoveField(model_name="heartbeat", name="queues")]
