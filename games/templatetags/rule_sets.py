"""What setup/rule_set.html needs, so that a view has only its RulesForm to give."""

from typing import Any

from django import template

from games.players.guests import player_of
from games.players.rule_sets import MOST_RULE_SETS
from games.web.rules.form_layout import Layout, layout_of
from games.web.rules.house_rules import RulesForm
from games.web.rules.saved_sets import listed

register = template.Library()


@register.simple_tag
def rules_layout(form: RulesForm) -> Layout:
    return layout_of(form)


@register.simple_tag(takes_context=True)
def saved_rule_sets(context: template.Context) -> dict[str, Any] | None:
    """None for someone who has no account to save them in."""
    player = player_of(context["request"])
    if player is None or player.is_guest:
        return None
    return {"sets": listed(player), "most": MOST_RULE_SETS}
