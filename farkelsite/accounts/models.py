import hashlib
import secrets
import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from farkelsite.accounts import names
from farkelsite.accounts.looks import Avatar, Colour, Look, avatars_for, colour_for
from farkelsite.text import NAME_LENGTH, folded, strictly_folded

TOKEN_LABEL_LENGTH = 40


class PlayerManager(BaseUserManager["Player"]):
    def named(self, username: str) -> models.QuerySet["Player"]:
        """At most one account. Some older ones fold alike, and the closer spelling decides."""
        alike = self.filter(name_key=folded(username), username__isnull=False)
        inexact = models.Case(
            models.When(username_key=strictly_folded(username), then=0), default=1
        )
        return alike.order_by(inexact, "created_at")[:1]

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def lock(self, *ids: uuid.UUID) -> None:
        """Until the transaction ends. Always in the same order, so that two can't deadlock."""
        list(self.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk").values("pk"))

    def banned(self) -> models.QuerySet["Player"]:
        return self.filter(is_active=False, deleted_at=None, heir=None)

    def name_for_guest(self, name: str) -> str:
        """`name`, marked as a guest's if it could be taken for an account's or a bot's."""
        taken = names.is_reserved(name) or self.named(names.key_of(name)).exists()
        return names.marked_as_guest(name) if taken else name

    def create_guest(self, name: str | None) -> "Player":
        shown = self.name_for_guest(name or names.NO_NAME)
        guest = self.model(name=shown, nameless=name is None)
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


class Challengers(models.TextChoices):
    PLAYED = "played", gettext_lazy("People I have played")
    ANYONE = "anyone", gettext_lazy("Anyone")
    NOBODY = "nobody", gettext_lazy("Nobody")


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who has given a name, or begun to play. A guest is a player with no username."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    name_key = models.TextField(default="", db_index=True, editable=False)
    nameless = models.BooleanField(default=False, help_text="A guest who is still to be asked.")
    username = models.CharField(
        max_length=NAME_LENGTH,
        unique=True,
        null=True,
        blank=True,
        validators=[names.validate_username],
    )
    # Folding is done here because the two databases disagree about case outside ASCII.
    username_key = models.TextField(unique=True, null=True, blank=True, editable=False)
    email = models.EmailField(blank=True)
    reset_sent_at = models.DateTimeField(null=True, editable=False)
    language = models.CharField(max_length=16, blank=True, help_text="If they have chosen one.")
    colour = models.CharField(max_length=8, choices=Colour, blank=True)
    avatar = models.CharField(max_length=8, choices=Avatar, blank=True)
    challengers = models.CharField(max_length=8, choices=Challengers, default=Challengers.PLAYED)
    is_program = models.BooleanField("program", default=False)
    is_active = models.BooleanField("active", default=True, help_text="Off if banned or deleted.")
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    # Kept up only for guests, and only to the hour: see `visits`.
    last_seen_at = models.DateTimeField(default=timezone.now, editable=False)
    # A deleted account stays as a nameless guest, for as long as it has seats in old games.
    deleted_at = models.DateTimeField(null=True, editable=False)
    # The account that this guest has logged in to, until all their seats have been moved there.
    heir = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="+")

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.username:
            self.name, self.username_key = self.username, strictly_folded(self.username)
            self.nameless = False
        self.name_key = names.key_of(self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def kind(self) -> str:
        if self.is_guest:
            return "guest"
        return "program" if self.is_program else "account"

    @property
    def look(self) -> Look:
        """Away from any table, with the usual for whatever they have not chosen."""
        return Look(self.colour or colour_for(self.pk), self.avatar or avatars_for(self.pk)[0])

    @property
    def can_be_rated(self) -> bool:
        return self.is_active and self.kind == "account"


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class TokenManager(models.Manager["Token"]):
    def issue(self, player: Player, label: str = "") -> str:
        """A new bearer token. Only its hash is kept, so it can't be shown again."""
        token = secrets.token_urlsafe(32)
        self.create(player=player, digest=digest_of(token), label=label)
        return token

    def owner_of(self, token: str) -> Player | None:
        return Player.objects.filter(tokens__digest=digest_of(token), is_active=True).first()


class Token(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=TOKEN_LABEL_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[TokenManager] = TokenManager()

    def __str__(self) -> str:
        return f"Token of {self.player}"


class KeepLinkManager(models.Manager["KeepLink"]):
    def issue(self, guest: Player) -> str:
        """The secret part of a new link, which replaces any other. Only its hash is kept."""
        token = secrets.token_urlsafe(24)
        fields = {"digest": digest_of(token), "created_at": timezone.now()}
        self.update_or_create(player=guest, defaults=fields)
        return token

    def owner_of(self, token: str) -> Player | None:
        guests = Player.objects.filter(username=None, is_active=True)
        return guests.filter(keep_link__digest=digest_of(token)).first()


class KeepLink(models.Model):
    """A guest's stand-in for a password: it makes any browser theirs."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="keep_link"
    )
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[KeepLinkManager] = KeepLinkManager()

    def __str__(self) -> str:
        return f"Link to keep of {self.player}"
