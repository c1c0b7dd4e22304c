"""What django-axes needs to slow down one name from one address."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from farkelsite.text import folded

_LONGEST_KEY = 255


def key_for(username: str | None) -> str:
    """Folded, or every way of typing a name would get tries of its own."""
    return folded(username or "")[:_LONGEST_KEY]


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return key_for((credentials or request.POST).get("username"))


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    response = render(request, "accounts/locked_out.html", {"minutes": seconds // 60}, status=429)
    response["Retry-After"] = seconds
    return response
