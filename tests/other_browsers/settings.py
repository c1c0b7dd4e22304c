"""The site's settings, but each page loads error_listener.js first: WebKit's driver has no log."""

from pathlib import Path

from django.http import HttpResponse

from farkelsite.settings import *  # noqa: F403
from farkelsite.settings import MIDDLEWARE

MIDDLEWARE.insert(-1, f"{__name__}.add_error_listener")
LISTENER = Path(__file__).with_name("error_listener.js")


def add_error_listener(get_response):
    def middleware(request):
        if request.path == f"/{LISTENER.name}":
            return HttpResponse(LISTENER.read_bytes(), content_type="text/javascript")
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            head = f'<head><script src="/{LISTENER.name}"></script>'.encode()
            response.content = response.content.replace(b"<head>", head, 1)
        return response

    return middleware
