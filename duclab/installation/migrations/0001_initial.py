from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from duclab.installation.models import new_key


def create_key(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Not left to the first use, which may be in a transaction that is read-only or is undone."""
    apps.get_model("installation", "SecretKey").objects.create(pk=1)


class Migration(migrations.Migration):
    initial = True
    operations = [
        migrations.CreateModel(
            name="SecretKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.TextField(default=new_key)),
            ],
        ),
        migrations.RunPython(create_key, migrations.RunPython.noop),
    ]
