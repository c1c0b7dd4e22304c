from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_player_language")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="colour",
            field=models.CharField(
                blank=True,
                choices=[
                    ("orange", "Orange"),
                    ("blue", "Blue"),
                    ("purple", "Purple"),
                    ("green", "Green"),
                    ("pink", "Pink"),
                    ("gold", "Gold"),
                    ("teal", "Teal"),
                    ("grey", "Grey"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="avatar",
            field=models.CharField(
                blank=True,
                choices=[
                    ("fox", "Fox"),
                    ("owl", "Owl"),
                    ("cat", "Cat"),
                    ("frog", "Frog"),
                    ("bear", "Bear"),
                    ("rabbit", "Rabbit"),
                    ("penguin", "Penguin"),
                    ("lion", "Lion"),
                    ("panda", "Panda"),
                    ("koala", "Koala"),
                    ("dog", "Dog"),
                    ("pig", "Pig"),
                ],
                max_length=8,
            ),
        ),
    ]
