from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from farkelsite.accounts.guests import player_named, player_of
from farkelsite.accounts.models import Player
from farkelsite.text import clean_name, folded


class NameForm(forms.Form):
    """Asks a newcomer's name, and lets a guest change theirs. Others are not asked."""

    name = forms.CharField(
        label="Your name",
        error_messages={"required": "Type your name first."},
        widget=forms.TextInput({"autocomplete": "nickname", "enterkeyhint": "go", "dir": "auto"}),
    )

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        if player := player_of(request):
            self.fields["name"].required = False
            self.fields["name"].initial = player.name

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return name and clean_name(name)

    def player(self) -> Player:
        return player_named(self.request, self.cleaned_data["name"])


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    username = forms.CharField(
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})
    )

    class Meta:
        model = Player
        fields = ("username",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username = clean_name(self.cleaned_data["username"])
        # A username is also part of an address.
        if "/" in folded(username) or not any(character.isalnum() for character in username):
            raise ValidationError("A username needs a letter or a digit, and can't contain “/”.")
        if Player.objects.filter(username_key=folded(username)).exists():
            raise ValidationError("That username is taken.")
        return username


class LogInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password don't match."
    }
