"""What is wrong or unwise in a rule set, for the form to show while it is being filled in."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from farkelsite.http.limits import address_of
from farkelsite.http.lines import Busy
from games.engine import PRESETS, Rules
from games.protocol.refusals import RateLimited
from games.runtime.advice_limits import REQUESTS, THINKING, THINKING_MS
from games.strategy.bots.steady import points_a_turn
from games.web.rules.house_rules import RulesForm


def known_to_lose(rules: Rules, address: str) -> bool:
    """Whether even best play loses points. Past a limit, the page goes without its warning."""
    if not rules.farkel_penalty or rules in PRESETS.values():
        return False
    try:
        REQUESTS.spend(address)
        with THINKING.turn(), THINKING_MS.timing(address):
            return points_a_turn(rules) < 0
    except (RateLimited, Busy):
        return False


@never_cache
@require_safe
def check(request: HttpRequest) -> JsonResponse:
    form = RulesForm(request.GET)
    loses = known_to_lose(form.rules(), address_of(request))
    return JsonResponse({"problems": form.problems(), "loses": loses})
