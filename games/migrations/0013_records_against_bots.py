from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0012_daily_games")]

    operations = [
        migrations.AddField(
            model_name="career",
            name="against_bots",
            field=models.JSONField(
                default=dict, help_text="By level: games won and lost, one to one."
            ),
        ),
    ]
