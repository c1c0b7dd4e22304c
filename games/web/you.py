"""`/you`: a player's own pages in one list, and a guest's name."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.protocol.refusals import RateLimited
from games.web.limited import form_again
from games.web.name_form import NameForm


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def you(request: HttpRequest) -> HttpResponse:
    form = NameForm(request, request.POST or None)

    def page() -> HttpResponse:
        return render(request, "players/you.html", {"form": form})

    if not form.is_valid():
        return page()
    try:
        form.player()
    except RateLimited as refusal:
        return form_again(request, refusal, page)
    messages.success(request, gettext("Your name is saved."))
    return redirect("you")
