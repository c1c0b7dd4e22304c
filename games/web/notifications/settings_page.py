"""Where a player, even a guest, sees how they are notified and turns it on and off."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from farkelsite.accounts.models import Player
from farkelsite.config.addresses import site_url
from games.models import MailSubscription, PushDevice
from games.notifications import devices, mail
from games.players.guests import player_of
from games.protocol.refusals import RateLimited, in_words
from games.web.accounts.settings_pages import for_accounts


@never_cache
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context = {
        "devices": PushDevice.objects.filter(player=player).order_by("added_at"),
        "here": set(devices.in_this_browser(request)),
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "mail": mail.subscriptions().filter(player=player).first(),
    }
    return render(request, "notifications/settings.html", context)


def remove(request: HttpRequest, number: int) -> HttpResponse:
    if request.method == "POST" and (player := player_of(request)):
        player.push_devices.filter(pk=number).delete()
        messages.success(request, gettext("That device gets no more notifications."))
    return redirect("notifications")


@for_accounts
def choose_mail(request: HttpRequest, account: Player) -> HttpResponse:
    if "stop" in request.POST:
        MailSubscription.objects.filter(player=account).delete()
        messages.success(request, gettext("You get no more mail about turns."))
    elif request.method == "POST" and account.email and settings.MAIL_IS_SET_UP:
        try:
            mail.subscribe(account, site_url(request))
        except RateLimited as refusal:
            messages.error(request, in_words(refusal))
        else:
            messages.success(request, gettext("A link is on its way. Open it to confirm."))
    return redirect("notifications")
