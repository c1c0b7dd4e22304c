"""A guest's link to keep: making it, and using it to play as that guest in another browser."""

import re

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from farkelsite.accounts import bans
from farkelsite.accounts.models import KeepLink, Player
from farkelsite.http.errors import error_page
from farkelsite.http.limits import address_of
from games.notifications import devices
from games.players import account_changes
from games.players.guests import player_of
from games.protocol.refusals import RateLimited, in_words
from games.runtime.quota import Quota
from games.web.accounts.new_secrets import back_to_show
from games.web.limited import too_many
from games.web.sending import tables
from games.web.table.invite import invite_to

WRONG_LINKS = Quota(
    "keep-links", 30, seconds=600, too_many=gettext_noop("Too many wrong links from your network.")
)

_NEW_LINK = "new_keep_link"
# A phone may reload the page while its owner is in another app, saving the link.
_NEW_LINK_SECONDS = 600
_CAME_BY_LINK = "came_by_keep_link"
# At any host, since the site may have moved since the link was made.
_PASTED = re.compile(r"/keep/([\w-]+)", re.ASCII)

page_methods = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@page_methods
def manage(request: HttpRequest) -> HttpResponse:
    guest = player_of(request)
    if guest is None:
        return redirect("paste_keep_link")
    if not guest.is_guest:
        messages.info(request, _("Your account keeps your games. Log in to it on any device."))
        return redirect("home")
    if request.method == "POST":
        return _make_link(request, guest)
    back = request.GET.get("next", "")
    context = {
        "next": back if url_has_allowed_host_and_scheme(back, allowed_hosts=None) else "",
        "came_by_link": _CAME_BY_LINK in request.session,
    }
    if (token := request.COOKIES.get(_NEW_LINK)) and KeepLink.objects.owner_of(token) == guest:
        context["new_link"] = invite_to(reverse("use_keep_link", args=[token]), request)
        # With the link in hand, a guest can follow their games to any iPhone's Home Screen.
        context["installing_loses_cookies"] = False
    return render(request, "keep_link/manage.html", context)


def _make_link(request: HttpRequest, guest: Player) -> HttpResponse:
    token = KeepLink.objects.issue(guest)
    if "log_out_others" in request.POST:
        # Sessions are signed with the password, and each unusable one is different.
        guest.set_unusable_password()
        guest.save(update_fields=["password"])
        update_session_auth_hash(request, guest)
        devices.forget_others(request, guest)
        account_changes.recheck_sockets(tables(), guest)
    return back_to_show(request, _NEW_LINK, token, _NEW_LINK_SECONDS)


@never_cache
@page_methods
def paste(request: HttpRequest) -> HttpResponse:
    """An app on an iPhone's Home Screen has no address bar, and links never open in it."""
    pasted = request.POST.get("link", "")
    if found := _PASTED.search(pasted):
        return redirect("use_keep_link", found[1][:100])
    return render(request, "keep_link/paste.html", {"pasted": pasted})


@never_cache
@page_methods
def use(request: HttpRequest, token: str) -> HttpResponse:
    """Only posting does anything, so a chat app's preview is harmless."""
    guest, here = KeepLink.objects.owner_of(token), player_of(request)
    try:
        # Over the limit a right link is refused too, or the refusals would mark the wrong ones.
        WRONG_LINKS.spend(address_of(request), 0 if guest else 1)
    except RateLimited as refusal:
        return too_many(error_page(request, 429, _("Not so fast"), in_words(refusal)), refusal)
    if guest is None:
        return render(request, "keep_link/dead.html", status=404)
    if guest == here:
        messages.info(request, _("That link works, and this browser has your games already."))
        return redirect("home")
    if bans.banned_in(request):
        return error_page(request, 403, _("That didn’t go through"), _(bans.NOTICE))
    # To join two people who have played each other would take one's results away.
    opponents = here is not None and here.seats.filter(table__seats__player=guest).exists()
    # The page said what would happen to whoever was here, and that may have changed since.
    if opponents or request.POST.get("here") != str(here.pk if here else ""):
        return render(request, "keep_link/use.html", {"guest": guest, "opponents": opponents})
    with devices.changing_player(request):
        _bring_games(request, guest, here)
    messages.success(request, _("Your games are here."))
    return redirect("home")


def _bring_games(request: HttpRequest, guest: Player, here: Player | None) -> None:
    if here and not here.is_guest:
        account_changes.carry_over(tables(), guest, here)
        return
    login(request, guest, backend="django.contrib.auth.backends.ModelBackend")
    request.session[_CAME_BY_LINK] = True
    if here:
        account_changes.carry_over(tables(), here, guest)
