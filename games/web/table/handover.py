"""Getting a seat from a new device, or late: asking for it, and the one-use link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from farkelsite.accounts.models import Player
from farkelsite.text import NAME_LENGTH, shortened
from games.engine import NotSeated, Refusal
from games.models import Seat
from games.players.guests import player_of
from games.protocol.refusals import NoSuchPlayer, NotFound, in_words, refusal_json
from games.tables.commands.base import new_command_id
from games.tables.commands.from_pages import FollowLink
from games.tables.commands.game_night import Claim
from games.tables.edits import handover
from games.tables.storage.loading import load
from games.web.naming import named
from games.web.sending import send
from games.web.table.invite import invite_to


def claim(request: HttpRequest, code: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("table", code)
    try:
        state = load(code)
        seat = next((s for s in state.seats if str(s.pk) == request.POST.get("seat_id")), None)
        if seat is None:
            raise NoSuchPlayer
        handover.require_transferable(state, seat)
        player = _player_for(request, seat)
        send(code, Claim(type="claim", id=new_command_id(), seat_id=seat.pk), player)
    except Refusal as refusal:
        messages.error(request, in_words(refusal))
    return redirect("table", code)


@never_cache
@require_safe
def link(request: HttpRequest, code: str) -> JsonResponse:
    try:
        state, player = load(code), player_of(request)
        if player is None:
            raise NotSeated
        token = handover.link_token(state, player)
    except Refusal as refusal:
        status = 404 if isinstance(refusal, NotFound) else 403
        return JsonResponse(refusal_json(refusal), status=status)
    invite = invite_to(reverse("continue", args=[state.table.code, token]), request)
    return JsonResponse({"link": invite.link, "qr_code": invite.qr_image})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def follow(request: HttpRequest, code: str, token: str) -> HttpResponse:
    """Only posting uses the link up, so a chat app's preview does not."""
    try:
        state = load(code)
        seats = handover.seats_behind(state, token)
        if seats[0].player_id == request.user.pk:
            messages.info(request, gettext("That link is for your other device."))
        elif request.method == "POST":
            send(code, FollowLink(token), _player_for(request, seats[0]))
        else:
            account = handover.account_taking_over(state, player_of(request))
            return render(request, "table/continue.html", {"seats": seats, "account": account})
    except Refusal as refusal:
        messages.error(request, in_words(refusal))
    return redirect("table", code)


def _player_for(request: HttpRequest, seat: Seat) -> Player:
    """A visitor who has no name takes the seat's, if it has one."""
    if (player := player_of(request)) and not player.nameless:
        return player
    nameless = Seat.objects.filter(pk=seat.pk, local=False, player__nameless=True).exists()
    return named(request, None if nameless else shortened(seat.name, NAME_LENGTH))
