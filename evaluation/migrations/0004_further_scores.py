from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evaluation", "0003_analyses"),
    ]

    operations = [
        migrations.AddField(
            model_name="release",
            name="further_scores",
            field=models.JSONField(default=dict),
        ),
    ]
