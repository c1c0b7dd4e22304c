"""Mail about a turn that has been kept waiting. Links are made as it is sent, so no job has one."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any, Literal
from uuid import UUID

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext, gettext_noop

from farkelsite.accounts.models import Player
from games.jobs.queue import job
from games.models import JobLane, MailSubscription
from games.notifications import looking
from games.notifications.notices import NOTICES, Notice, Occasion
from games.runtime.quota import Quota
from games.tables.changes import Tables
from games.tables.storage.loading import load

MAIL_AFTER = timedelta(hours=1)
_LOOK_AGAIN_AFTER = timedelta(minutes=10)
_CONFIRMATIONS = Quota(
    "confirmations", 3, seconds=3600, too_many=gettext_noop("Too many mails to confirm an address.")
)

Purpose = Literal["confirm_mail", "stop_mail"]
_LINK_LASTS = {"confirm_mail": timedelta(days=3), "stop_mail": None}


def subscriptions() -> QuerySet[MailSubscription]:
    """Those whose address is still their account's."""
    return MailSubscription.objects.filter(address=F("player__email"), player__is_active=True)


def subscribe(account: Player, origin: str) -> None:
    """Send a link with which to confirm the account's address. Raises `RateLimited`."""
    _CONFIRMATIONS.spend(str(account.pk))
    with transaction.atomic():
        # A link that went to an earlier address must not confirm this one.
        MailSubscription.objects.filter(player=account).exclude(address=account.email).delete()
        how = {"address": account.email, "origin": origin, "language": translation.get_language()}
        subscription, _ = MailSubscription.objects.update_or_create(player=account, defaults=how)
        send_confirmation.enqueue(subscription=str(subscription.pk))


def behind_link(purpose: Purpose, token: str) -> QuerySet[MailSubscription]:
    """Raises `BadSignature`."""
    pk = _signer(purpose).unsign(token, max_age=_LINK_LASTS[purpose])
    return MailSubscription.objects.filter(pk=pk)


def ask_for(players: Collection[UUID], notice: Notice, code: str, detail: str) -> None:
    if not settings.MAIL_IS_SET_UP:
        return
    about = {"notice": notice.name, "code": code, "detail": detail}
    for wish in subscriptions().filter(player__in=players, confirmed=True):
        send_turn_mail.enqueue_at(timezone.now() + MAIL_AFTER, subscription=str(wish.pk), **about)


@job("send_confirmation", JobLane.MAIL)
def send_confirmation(tables: Tables, subscription: str) -> None:
    for wish in subscriptions().filter(pk=subscription, confirmed=False):
        context = {"name": wish.player.name, "link": _link("confirm_mail", wish)}
        with translation.override(_language(wish)):
            _send(wish, gettext("Confirm your address for Farkel"), "confirm", context)


@job("send_turn_mail", JobLane.MAIL)
def send_turn_mail(tables: Tables, subscription: str, notice: str, code: str, detail: str) -> None:
    wish = subscriptions().filter(pk=subscription, confirmed=True).first()
    if wish is None:
        return
    occasion = Occasion(load(code), wish.player_id, detail, tables.clock.read())
    words = NOTICES[notice].words(occasion, _language(wish))
    if words is None:
        return
    if looking.is_looking(wish.player_id, code):
        about = {"subscription": subscription, "notice": notice, "code": code, "detail": detail}
        send_turn_mail.enqueue_at(timezone.now() + _LOOK_AGAIN_AFTER, **about)
        return
    stop = _link("stop_mail", wish)
    link = _origin(wish) + reverse("mailed_turn", args=[code])
    one_click = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    with translation.override(_language(wish)):
        _send(
            wish, words.title, "turn", {"news": words.body, "link": link, "stop": stop}, one_click
        )


def _send(
    wish: MailSubscription,
    subject: str,
    template: str,
    context: dict[str, Any],
    headers: dict[str, str] | None = None,
) -> None:
    body = render_to_string(f"notifications/{template}_mail.txt", context)
    headers = {"Auto-Submitted": "auto-generated", **(headers or {})}
    EmailMessage(subject, body, to=[wish.address], headers=headers).send()


def _link(purpose: Purpose, wish: MailSubscription) -> str:
    return _origin(wish) + reverse(purpose, args=[_signer(purpose).sign(wish.pk.hex)])


def _language(wish: MailSubscription) -> str:
    return wish.player.language or wish.language


def _origin(wish: MailSubscription) -> str:
    return settings.PUBLIC_URL or wish.origin


def _signer(purpose: Purpose) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"games.{purpose}")
