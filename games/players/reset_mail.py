"""Mailing a link for a new password. The link is made as it is sent, so no job holds one."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.http import urlsafe_base64_encode

from farkelsite.accounts.models import Player
from games.jobs.queue import job
from games.models import Job, JobLane
from games.tables.changes import Tables

_BETWEEN_RESETS = timedelta(minutes=5)


@transaction.atomic
def ask_for(email: str, origin: str) -> None:
    """Asking again replaces a mail that has yet to go, so it is tried at once and none pile up."""
    how = {"origin": origin, "language": translation.get_language()}
    for player in PasswordResetForm().get_users(email):
        if _may_be_mailed(str(player.pk)).exists():
            jobs = Job.objects.filter(lane=JobLane.MAIL, name=send_reset_mail.name)
            jobs.filter(arguments__player=str(player.pk)).delete()
            send_reset_mail.enqueue(player=str(player.pk), asked=timezone.now().isoformat(), **how)


def _may_be_mailed(player: str) -> QuerySet[Player]:
    """Not someone who was sent a link just now, so that the form can't fill an inbox."""
    account = Player.objects.filter(pk=player, is_active=True).exclude(email="")
    return account.exclude(reset_sent_at__gt=timezone.now() - _BETWEEN_RESETS)


@job("send_reset_mail", JobLane.MAIL)
def send_reset_mail(tables: Tables, player: str, asked: str, origin: str, language: str) -> None:
    waited = timezone.now() - datetime.fromisoformat(asked)
    if waited.total_seconds() > settings.PASSWORD_RESET_TIMEOUT:
        return
    for account in _may_be_mailed(player):
        uid = urlsafe_base64_encode(player.encode())
        token = default_token_generator.make_token(account)
        context = {"user": account, "origin": origin, "uid": uid, "token": token}
        with translation.override(account.language or language):
            subject = render_to_string("accounts/reset_subject.txt", context).strip()
            body = render_to_string("accounts/reset_mail.txt", context)
        send_mail(subject, body, None, [account.email])
        Player.objects.filter(pk=player).update(reset_sent_at=timezone.now())
