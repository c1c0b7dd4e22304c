from django.db import models


class Change(models.Model):
    """One version of a table: its events, and the receipt for the command that made it."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="changes", db_index=False)
    version = models.PositiveIntegerField()
    events = models.JSONField(default=list)
    event_count = models.PositiveIntegerField(help_text="The table's, after these events.")
    # Hashes of the sender with the command's id, and of its content. Null for a deadline.
    command_key = models.UUIDField(null=True)
    command_digest = models.UUIDField(null=True)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "version"], name="one_change_a_version"),
            models.UniqueConstraint(fields=["table", "command_key"], name="one_change_a_command"),
        ]

    def __str__(self) -> str:
        return f"{self.table_id} version {self.version}"
