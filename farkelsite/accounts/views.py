from typing import Any

from django.contrib.auth import login
from django.contrib.auth.views import RedirectURLMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from farkelsite.accounts.forms import SignUpForm
from farkelsite.accounts.guests import player_of
from farkelsite.accounts.models import Player


@method_decorator(sensitive_post_parameters(), name="dispatch")
class SignUpView(RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = SignUpForm
    template_name = "accounts/signup.html"
    next_page = "home"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.guest = player_of(request)
        if self.guest and not self.guest.is_guest:
            return redirect(self.get_success_url())
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        kwargs = super().get_form_kwargs()
        if self.guest:
            # The guest becomes the account, and so keeps their seats. The form gets a copy,
            # since it writes to its instance even when it is invalid.
            kwargs["instance"] = Player.objects.get(pk=self.guest.pk)
            kwargs["initial"] = {"username": self.guest.name}
        return kwargs

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            with transaction.atomic():
                player = form.save()
        except IntegrityError:
            form.add_error("username", "That username is taken.")
            return self.form_invalid(form)
        login(self.request, player, backend="django.contrib.auth.backends.ModelBackend")
        return super().form_valid(form)
