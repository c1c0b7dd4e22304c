"""Django's password reset, with an explanation for sites that send no mail."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.contrib.auth.forms import PasswordResetForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext

from farkelsite.accounts.forms import ResetForm
from farkelsite.accounts.lockout import forget_attempts
from farkelsite.config.addresses import site_url
from games.players import account_changes, reset_mail
from games.web.sending import tables


class AskView(views.PasswordResetView):
    template_name = "accounts/reset.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_IS_SET_UP:
            return render(request, "accounts/reset_without_mail.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        reset_mail.ask_for(form.cleaned_data["email"], site_url(self.request))
        return redirect("password_reset_done")


class SentView(views.PasswordResetDoneView):
    template_name = "accounts/reset_sent.html"


class ChooseView(views.PasswordResetConfirmView):
    form_class = ResetForm
    template_name = "accounts/reset_choose.html"
    success_url = reverse_lazy("login")

    def form_valid(self, form: ResetForm) -> HttpResponse:
        response = super().form_valid(form)
        forget_attempts(form.user)
        form.user.push_devices.all().delete()
        account_changes.recheck_sockets(tables(), form.user)
        news = [gettext("Your password is changed. Log in with it.")]
        if form.user.tokens.exists():
            news.append(gettext("Your API tokens still work."))
        elif "revoke_tokens" in form.fields:
            news.append(gettext("Your API tokens are revoked."))
        messages.success(self.request, " ".join(news))
        return response
