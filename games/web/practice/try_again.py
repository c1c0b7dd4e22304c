"""`/t/CODE/again`: one game's costly decisions, each as a question."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from farkelsite.http.limits import address_of
from games.models import Card, Table
from games.players.guests import player_of
from games.practice import deck, mistakes
from games.practice.problems import Problem
from games.protocol.refusals import RateLimited
from games.tables.state import TableState
from games.web.practice.pages import ask, not_so_fast
from games.web.practice.verdict import cost_text
from games.web.review.finished_games import once_over


@require_safe
@once_over
def try_again(request: HttpRequest, state: TableState) -> HttpResponse:
    """`?n=` is a question's number. Without it, they go on from the first that is due."""
    table, player = state.table, player_of(request)
    if state.kind.real_dice:
        return _nothing_to_ask(request, table, "real_dice")
    if player is None or not mistakes.own_seats(state, player):
        return _nothing_to_ask(request, table, "not_theirs")
    if not player.searched_games.filter(table=table).exists():
        try:
            mistakes.ask_for(table, player, address_of(request), waiting=True)
        except RateLimited as refusal:
            return not_so_fast(request, refusal)
        return _nothing_to_ask(request, table, "searching", status=202)
    if not (cards := deck.cards_from(table.code, player)):
        return _nothing_to_ask(request, table, "no_mistakes")
    numbered = {str(number): card for number, card in enumerate(cards, 1)}
    first_due = next((number for number, card in numbered.items() if deck.is_due(card)), "")
    number = request.GET.get("n", first_due)
    if card := numbered.get(number):
        return ask(request, card.question, {"number": number, "count": len(cards)})
    return _summary(request, table, cards)


def _nothing_to_ask(
    request: HttpRequest, table: Table, why: str, status: int = 200
) -> HttpResponse:
    return render(request, "practice/nothing.html", {"table": table, "why": why}, status=status)


def _summary(request: HttpRequest, table: Table, cards: list[Card]) -> HttpResponse:
    rows = []
    for card in cards:
        problem = Problem.of(card.question)
        cost = cost_text(problem.unit, card.question.cost * problem.unit.win)
        rows.append({"card": card, "turn": problem.turn, "cost": cost})
    right = sum(bool(card.was_right) for card in cards)
    return render(request, "practice/summary.html", {"table": table, "rows": rows, "right": right})
