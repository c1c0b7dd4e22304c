"""Signing up, logging in and logging out, none of which may cost a guest their seat."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY, login, logout, views
from django.contrib.auth.forms import AuthenticationForm
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from farkelsite.accounts import bans
from farkelsite.accounts.forms import LogInForm, SignUpForm
from farkelsite.accounts.models import Player
from farkelsite.accounts.names import is_marked
from games.notifications import devices
from games.players import account_changes
from games.players.guests import player_of
from games.web.sending import tables


def _welcome(player: Player) -> SafeString:
    name = format_html('<bdi translate="no">{}</bdi>', player.name)
    words = escape(gettext("Welcome, %(name)s. Your account is ready.")) % {"name": name}
    # In one element, since a toast is a grid.
    return SafeString(f"<span>{words}</span>")


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class SignUpView(views.RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = SignUpForm
    template_name = "accounts/signup.html"
    next_page = "home"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.guest = player_of(request)
        if self.guest and not self.guest.is_guest:
            return redirect(self.get_success_url())
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        kwargs = super().get_form_kwargs() | {"request": self.request}
        if self.guest:
            # The guest becomes the account, and so keeps their seats. The form gets a copy,
            # since it writes to its instance even when it is invalid.
            kwargs["instance"] = Player.objects.get(pk=self.guest.pk)
            kwargs["initial"] = {"username": "" if is_marked(self.guest.name) else self.guest.name}
        return kwargs

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        if bans.banned_in(self.request):
            form.add_error(None, gettext(bans.NOTICE))
            return self.form_invalid(form)
        player: Player = form.save(commit=False)
        try:
            with transaction.atomic():
                player.save()
                if self.guest:
                    # It is the same person in the same session, so their open tables play on.
                    self.request.session[HASH_SESSION_KEY] = player.get_session_auth_hash()
                    self.request.session.save()
        except IntegrityError:
            form.add_error("username", gettext("That username is taken."))
            return self.form_invalid(form)
        login(self.request, player, backend="django.contrib.auth.backends.ModelBackend")
        account_changes.welcome(tables(), player)
        messages.success(self.request, _welcome(player))
        return super().form_valid(form)


@method_decorator(bans.keeps_the_ban, name="dispatch")
class LogInView(views.LoginView):
    form_class = LogInForm
    template_name = "accounts/login.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        before, account = player_of(self.request), form.get_user()
        with devices.changing_player(self.request):
            response = super().form_valid(form)
            if before and before.is_guest:
                account_changes.carry_over(tables(), before, account)
            elif before:
                account_changes.recheck_sockets(tables(), before)
        return response


@method_decorator(bans.keeps_the_ban, name="dispatch")
class LogOutView(views.LogoutView):
    http_method_names = ["get", "head", "post", "options"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A link logs nobody out, but leads to the button that does."""
        player = player_of(request)
        return redirect("settings" if player and not player.is_guest else "home")

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        before = player_of(request)
        with devices.changing_player(request):
            logout(request)
        if before:
            account_changes.recheck_sockets(tables(), before)
        return redirect(self.get_success_url())
