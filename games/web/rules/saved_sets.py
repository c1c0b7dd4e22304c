"""Saving and deleting named rule sets. A script asks, so the form around them stays as typed."""

from functools import wraps
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from farkelsite.accounts.models import Player
from farkelsite.http.handlers import View
from farkelsite.text import clean_name
from games.players import rule_sets
from games.players.guests import player_of
from games.web.rules.house_rules import RulesForm, as_filled_in
from games.wording.rules import rules_in_a_line


def listed(player: Player | None) -> list[dict[str, Any]]:
    """As static/js/rules/saved_sets.js takes them."""
    return [
        {
            "id": row.pk,
            "name": row.name,
            "line": rules_in_a_line(rules),
            "fields": as_filled_in(rules),
            "delete_url": reverse("delete_rules", args=[row.pk]),
        }
        for row, rules in rule_sets.saved_by(player)
    ]


def _refused(status: int, message: str) -> JsonResponse:
    return JsonResponse({"message": message}, status=status)


def _for_accounts(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return redirect("new_table")
        player = player_of(request)
        if player is None or player.is_guest:
            return _refused(
                403, gettext("You are logged out. Log in from another tab, and try again.")
            )
        return view(request, player, **kwargs)

    return guarded


@_for_accounts
def save(request: HttpRequest, player: Player) -> JsonResponse:
    form = RulesForm(request.POST, beside=["name", "replace", "csrfmiddlewaretoken"])
    if not form.is_valid():
        return _refused(400, " ".join(form.problems().values()))
    try:
        name = clean_name(request.POST.get("name", ""))
        row = rule_sets.save(player, name, form.rules(), replace="replace" in request.POST)
    except ValidationError as invalid:
        return _refused(400, " ".join(invalid.messages))
    except rule_sets.NameTaken:
        return _refused(409, gettext("You have other rules under that name."))
    except rule_sets.NoRoom:
        most = rule_sets.MOST_RULE_SETS
        problem = ngettext(
            "You can save %(count)s rule set. Delete or replace it first.",
            "You can save %(count)s rule sets. Delete or replace one first.",
            most,
        )
        return _refused(400, problem % {"count": most})
    return JsonResponse({"sets": listed(player), "saved": row.pk})


@_for_accounts
def delete(request: HttpRequest, player: Player, number: int) -> JsonResponse:
    player.rule_sets.filter(pk=number).delete()
    return JsonResponse({"sets": listed(player)})
