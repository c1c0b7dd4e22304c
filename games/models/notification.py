"""How a player can be called back to a table, and whether they need to be."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

LONGEST_ENDPOINT = 2000


class PushKey(models.Model):
    """The one key that signs the site's pushes. Every subscription is bound to it."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The site's VAPID key"


class PushDevice(models.Model):
    """A browser's subscription to Web Push."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="push_devices"
    )
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    browser_id = models.CharField(max_length=32, blank=True, help_text="Also in its session.")
    label = models.CharField(max_length=40, blank=True, help_text="Its browser and system.")
    language = models.CharField(max_length=16)
    added_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class MailSubscription(models.Model):
    """An account's wish to be mailed about turns. It holds only while the address is theirs."""

    # Not a serial number, so that a link to a deleted one can never fit another.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    address = models.EmailField()
    confirmed = models.BooleanField(default=False)
    origin = models.CharField(max_length=300, help_text="For links, if there is no public URL.")
    language = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.address


class Look(models.Model):
    """A page's report that its player is looking at a table, so that nothing is pushed."""

    page = models.UUIDField(primary_key=True)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    table = models.ForeignKey("Table", models.CASCADE, related_name="+")
    reported_at = models.DateTimeField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.player} at {self.table_id}"
