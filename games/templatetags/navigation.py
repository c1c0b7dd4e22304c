"""The site's one navigation."""

from typing import Any, NamedTuple
from urllib.parse import quote

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext, pgettext

register = template.Library()


class Tab(NamedTuple):
    icon: str
    label: str
    url: str
    # The first parts of the paths that belong under it.
    areas: tuple[str, ...]


@register.inclusion_tag("parts/navigation.html", takes_context=True)
def navigation(context: template.Context) -> dict[str, Any]:
    """An error page has no request, and so no current tab."""
    request: HttpRequest | None = context.get("request")
    area = request.path.split("/")[1] if request else None
    if getattr(context.get("user"), "is_authenticated", False):
        own_label, own_url = pgettext("navigation", "You"), reverse("you")
    else:
        back = request.get_full_path() if request and area != "accounts" else context.get("next")
        own_label = gettext("Log in")
        own_url = reverse("login") + (f"?next={quote(back)}" if back else "")
    if area == "players" and context.get("player") == context.get("user"):
        area = "you"
    playing = ("", "join", "new", "t", "pad", "tournaments", "leaderboard", "players", "practice")
    own = ("you", "games", "people", "accounts", "notifications", "keep")
    tabs = [
        Tab("die", pgettext("verb", "Play"), reverse("home"), playing),
        Tab("today", pgettext("navigation: the daily game", "Today"), reverse("daily"), ("daily",)),
        Tab("eye", pgettext("verb", "Watch"), reverse("watch"), ("watch",)),
        Tab("help", gettext("Rules"), reverse("rules"), ("rules", "learn")),
        Tab("person", own_label, own_url, own),
    ]
    return {"tabs": tabs, "area": area}
