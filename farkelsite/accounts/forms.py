from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    SetPasswordForm,
)
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy, gettext_noop

from farkelsite.accounts.models import TOKEN_LABEL_LENGTH, Player
from farkelsite.http.limits import Limit, address_of
from farkelsite.http.lines import Busy
from farkelsite.text import LONGEST_INPUT, clean_line, clean_name

NEW_ACCOUNTS = Limit(
    "accounts", 100, seconds=3600, too_many=gettext_noop("Too many new accounts from your network.")
)

_PASSWORD_HELP = gettext_lazy("At least 8 characters. Not a common one, nor your username.")
_BUSY = gettext_lazy("The site is busy, and nothing was changed. Try again in a few seconds.")


def _email_field() -> forms.EmailField:
    return forms.EmailField(
        label=gettext_lazy("Email (optional)"),
        help_text=gettext_lazy("Used only to reset your password, and for mail that you ask for."),
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class _HashingForm(forms.BaseForm):
    """Does all its hashing as it is validated, so that it can come back if the line is full."""

    def full_clean(self) -> None:
        try:
            super().full_clean()
            if self.is_bound and not self.errors:
                self.finish_cleaning()
        except Busy:
            self.add_error(None, ValidationError(_BUSY, Busy.code))

    def finish_cleaning(self) -> None:
        """Last, so that a form with a slip in it uses up nothing."""


class SignUpForm(_HashingForm, BaseUserCreationForm):  # type: ignore[type-arg]
    username = forms.CharField(
        label=gettext_lazy("Username"),
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    email = _email_field()

    field_order = ["username", "password1", "password2", "email"]

    class Meta:
        model = Player
        fields = ("username", "email")

    def __init__(self, *args: Any, request: HttpRequest | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields["password2"].label = gettext("Password again")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        # Django normalises it on saving, which can lengthen it, so that comes before the checks.
        typed = self.cleaned_data["username"][:LONGEST_INPUT]
        username = clean_name(Player.normalize_username(typed))
        if Player.objects.named(username).exists():
            raise ValidationError(gettext("That username is taken."))
        return username

    def validate_password_for_user(self, user: Any, password_field_name: str = "") -> None:
        # Django would find fault with the second copy, under which there is no advice.
        super().validate_password_for_user(user, "password1")  # type: ignore[misc]

    def finish_cleaning(self) -> None:
        # Counted after the hashing, so that being turned away from that uses up nothing either.
        if self._is_within_limit(0):
            self.instance.set_password(self.cleaned_data["password1"])
            self._is_within_limit(1)

    def _is_within_limit(self, more: int) -> bool:
        if wait := self.request and NEW_ACCOUNTS.charge(address_of(self.request), more):
            self.add_error(None, NEW_ACCOUNTS.advice(wait))
        return not wait

    def save(self, commit: bool = True) -> Any:
        # Django's own would hash the password again.
        return forms.ModelForm.save(self, commit)


class LogInForm(_HashingForm, AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": gettext_lazy("That username and password don't match.")
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = gettext("Username")
        # A stray space must not cost a long name its last letter.
        del self.fields["username"].widget.attrs["maxlength"]

    def get_invalid_login_error(self) -> ValidationError:
        account = Player.objects.named(self.cleaned_data["username"]).first()
        password = self.cleaned_data["password"]
        if account and not account.is_active and account.check_password(password):
            return ValidationError(
                gettext("This account has been banned by whoever runs the site.")
            )
        return super().get_invalid_login_error()


class NewPasswordForm(_HashingForm, SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _PASSWORD_HELP
        self.fields["new_password2"].label = gettext("New password again")
        self.fields["new_password2"].help_text = ""

    def validate_password_for_user(self, user: Any, password_field_name: str = "") -> None:
        super().validate_password_for_user(user, "new_password1")

    def finish_cleaning(self) -> None:
        self._hashed = make_password(self.cleaned_data["new_password1"])

    def save(self, commit: bool = True) -> Any:
        self.user.password = self._hashed
        # Not the whole row, which could undo a ban made since it was read.
        self.user.save(update_fields=["password"])
        return self.user


class ResetForm(NewPasswordForm):
    """Whoever had broken in may have made a token, so the default is to revoke them."""

    revoke_tokens = forms.BooleanField(
        label=gettext_lazy("Revoke my API tokens too"),
        help_text=gettext_lazy("Otherwise a program that has one can still play as you."),
        initial=True,
        required=False,
    )

    def __init__(self, user: Player | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if not (user and user.tokens.exists()):
            del self.fields["revoke_tokens"]

    def save(self, commit: bool = True) -> Any:
        if self.cleaned_data.get("revoke_tokens"):
            self.user.tokens.all().delete()
        return super().save()


class PasswordField(forms.CharField):
    """Asks a logged-in player for their password. Wrong ones count as they do at log-in."""

    def __init__(self, request: HttpRequest, label: str) -> None:
        widget = forms.PasswordInput({"autocomplete": "current-password"})
        super().__init__(label=label, strip=False, widget=widget)
        self.request = request

    def clean(self, value: str) -> str:
        password: str = super().clean(value)
        username = self.request.user.get_username()
        if authenticate(self.request, username=username, password=password) is None:
            raise ValidationError(gettext("That isn't your password."))
        return password


class ChangePasswordForm(NewPasswordForm):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(request.user, *args, **kwargs)
        self.fields = {
            "old_password": PasswordField(request, gettext("Current password")),
            **self.fields,
        }


class ConfirmForm(_HashingForm, forms.Form):
    """For what can't be undone, or would let someone at an open browser take the account."""

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"] = PasswordField(request, gettext("Your password"))


class EmailForm(ConfirmForm):
    email = _email_field()


class TokenForm(forms.Form):
    # Translators: "It" is an API token.
    label = forms.CharField(label=gettext_lazy("What is it for? (optional)"), required=False)

    def clean_label(self) -> str:
        label: str = self.cleaned_data["label"]
        return label and clean_line(label, "label", TOKEN_LABEL_LENGTH)
