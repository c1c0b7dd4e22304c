"""A registered player's settings: one page that lists them, and one for each that has a form."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from farkelsite.accounts.forms import ChangePasswordForm, ConfirmForm, EmailForm, TokenForm
from farkelsite.accounts.models import Player, Token
from farkelsite.http.handlers import View
from farkelsite.http.lines import begin_long_reply
from games.models import Table
from games.models.seat import seats_one_of
from games.notifications import devices
from games.players import account_changes
from games.players.export import data_of
from games.players.guests import player_of
from games.web.accounts.new_secrets import back_to_show
from games.web.sending import tables

MOST_TOKENS = 10
_NEW_TOKEN = "new_token"
_NEW_TOKEN_SECONDS = 300


def for_accounts(view: View) -> View:
    """Passes the view its player. Django's `login_required` would let guests in."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        player = player_of(request)
        if player is None or player.is_guest:
            if request.method == "POST":
                messages.error(request, gettext("You were logged out. Log in, and try that again."))
            return redirect_to_login(request.path)
        return view(request, player, **kwargs)

    return sensitive_post_parameters()(never_cache(guarded))


@for_accounts
def overview(request: HttpRequest, player: Player) -> HttpResponse:
    return render(request, "accounts/settings.html")


@for_accounts
def password(request: HttpRequest, player: Player) -> HttpResponse:
    form = ChangePasswordForm(request, request.POST or None)
    if not form.is_valid():
        return _page(request, "password", form)
    update_session_auth_hash(request, form.save())
    devices.forget_others(request, player)
    account_changes.recheck_sockets(tables(), player)
    return _done(request, gettext("Your password is changed, and other devices are logged out."))


@for_accounts
def email(request: HttpRequest, player: Player) -> HttpResponse:
    form = EmailForm(request, request.POST or None, initial={"email": player.email})
    if not form.is_valid():
        return _page(request, "email", form, mail_is_set_up=settings.MAIL_IS_SET_UP)
    player.email = Player.objects.normalize_email(form.cleaned_data["email"])
    player.save(update_fields=["email"])
    if player.email:
        return _done(request, gettext("Your email address is saved."))
    return _done(request, gettext("Your email address is removed."))


@for_accounts
def tokens(request: HttpRequest, player: Player) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and player.tokens.count() >= MOST_TOKENS:
        problem = ngettext(
            "You can have %(count)s token. Revoke it first.",
            "You can have %(count)s tokens. Revoke one first.",
            MOST_TOKENS,
        )
        form.add_error(None, problem % {"count": MOST_TOKENS})
    if form.is_valid():
        token = Token.objects.issue(player, form.cleaned_data["label"])
        return back_to_show(request, _NEW_TOKEN, token, _NEW_TOKEN_SECONDS)
    carried = request.COOKIES.get(_NEW_TOKEN)
    new_token = carried if carried and Token.objects.owner_of(carried) == player else None
    listed = player.tokens.order_by("pk")
    response = _page(request, "tokens", form, new_token=new_token, tokens=listed)
    if carried:
        response.delete_cookie(_NEW_TOKEN, request.path)
    return response


@for_accounts
def revoke_token(request: HttpRequest, player: Player, number: int) -> HttpResponse:
    if request.method != "POST":  # as after logging in again
        return redirect("tokens")
    if not player.tokens.filter(pk=number).delete()[0]:
        return _done(request, gettext("This account has no such token."), to="tokens")
    account_changes.recheck_sockets(tables(), player)
    return _done(request, gettext("The token is revoked."), to="tokens")


@for_accounts
def program(request: HttpRequest, player: Player) -> HttpResponse:
    form = ConfirmForm(request, request.POST or None)
    rated_games = Table.objects.live().filter(seats_one_of([player.pk]), rated=True)
    if form.is_valid() and rated_games.exists():
        form.add_error(None, gettext("Finish your rated game first."))
    if not form.is_valid():
        return _page(request, "program", form)
    account_changes.declare_program(tables(), player)
    return _done(request, gettext("This account is now shown as a program."))


@for_accounts
def download(request: HttpRequest, player: Player) -> HttpResponse:
    begin_long_reply()
    return JsonResponse(
        data_of(player),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="farkel-data.json"'},
    )


@for_accounts
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = ConfirmForm(request, request.POST or None)
    if not form.is_valid():
        return _page(request, "delete", form)
    account_changes.delete_account(tables(), player)
    logout(request)
    return _done(request, gettext("Your account is deleted."), to="home")


def _page(request: HttpRequest, name: str, form: Form, **context: Any) -> HttpResponse:
    return TemplateResponse(request, f"accounts/{name}.html", {"form": form, **context})


def _done(request: HttpRequest, news: str, to: str = "settings") -> HttpResponse:
    messages.success(request, news)
    return redirect(to)
