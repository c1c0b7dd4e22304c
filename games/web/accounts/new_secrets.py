"""A new token or link crosses its redirect in a cookie, so that the database has only its hash."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def back_to_show(request: HttpRequest, cookie: str, secret: str, seconds: int) -> HttpResponse:
    response = redirect(request.get_full_path())
    response.set_cookie(
        cookie,
        secret,
        max_age=seconds,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response
