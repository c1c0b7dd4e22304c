import hashlib
import secrets
import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone

from farkelsite.text import NAME_LENGTH, folded


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username_key=folded(username or ""))

    def create_guest(self, name: str) -> "Player":
        guest = self.model(name=name)
        guest.set_unusable_password()
        guest.save()
        return guest

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=username, **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True)


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who has given a name. A guest is a player with no username."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    username = models.CharField(max_length=NAME_LENGTH, unique=True, null=True, blank=True)
    # Folding is done here because the two databases disagree about case outside ASCII.
    username_key = models.TextField(unique=True, null=True, blank=True, editable=False)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.username:
            self.name, self.username_key = self.username, folded(self.username)
        super().save(*args, **kwargs)

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def kind(self) -> str:
        return "guest" if self.is_guest else "account"


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class TokenManager(models.Manager["Token"]):
    def issue(self, player: Player) -> str:
        """A new bearer token. Only its hash is kept, so it can't be shown again."""
        token = secrets.token_urlsafe(32)
        self.create(player=player, digest=_digest(token))
        return token

    def owner_of(self, token: str) -> Player | None:
        return Player.objects.filter(tokens__digest=_digest(token), is_active=True).first()


class Token(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[TokenManager] = TokenManager()

    def __str__(self) -> str:
        return f"Token of {self.player}"
