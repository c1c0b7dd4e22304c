from django.conf import settings
from django.db import models


class ChatMessage(models.Model):
    table = models.ForeignKey("Table", models.CASCADE, related_name="chat", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat")
    name = models.CharField(max_length=32)
    channel = models.CharField(max_length=8, help_text="players or watchers")
    text = models.CharField(max_length=300)
    command_key = models.UUIDField()
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "command_key"], name="one_message_a_command")
        ]

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"
