from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0017_index_friends")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="colour",
            field=models.CharField(
                default="orange", help_text="Unlike any other at the table.", max_length=8
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="seat",
            name="avatar",
            field=models.CharField(default="fox", max_length=8),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="heldseat", name="colour", field=models.CharField(blank=True, max_length=8)
        ),
        migrations.AddField(
            model_name="heldseat", name="avatar", field=models.CharField(blank=True, max_length=8)
        ),
    ]
