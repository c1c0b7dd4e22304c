"""`/practice`: a question, its answer, and the verdict on that."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from farkelsite.accounts.models import Player
from farkelsite.http.errors import error_page
from farkelsite.http.limits import address_of
from games.models import Card, Question
from games.players.guests import Banned, player_of, player_or_nameless
from games.practice import deck, mistakes
from games.practice.problems import Problem
from games.protocol.refusals import RateLimited, in_words
from games.web.limited import too_many
from games.web.practice.board import board_of, choices_in
from games.web.practice.verdict import verdict_on


class AnswerForm(forms.Form):
    move = forms.CharField()
    answered_before = forms.IntegerField(min_value=0)
    # From "Try again", which goes on to the same game's next mistake.
    in_game = forms.BooleanField(required=False)


@never_cache
@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    player, address = player_of(request), address_of(request)
    searching = player and mistakes.search_latest_games(player, address)
    try:
        question = deck.next_question(player, address)
    except RateLimited as refusal:
        return not_so_fast(request, refusal)
    return ask(request, question, {"searching": searching, "progress": deck.progress_of(player)})


def ask(request: HttpRequest, question: Question, more: dict[str, Any]) -> HttpResponse:
    problem = Problem.of(question)
    context = {
        "question": question,
        "board": board_of(question, problem),
        "choices": choices_in(problem),
        "answered_before": deck.times_answered(player_of(request), question),
    }
    return render(request, "practice/question.html", context | more)


def answer(request: HttpRequest, question_id: int) -> HttpResponse:
    if request.method != "POST":  # as after logging in from one of the pages below
        return redirect("practice")
    question = get_object_or_404(deck.questions_open_to(player_of(request)), pk=question_id)
    form = AnswerForm(request.POST)
    if not form.is_valid() or not (move := Problem.of(question).move(form.cleaned_data["move"])):
        advice = _("Nothing was counted. Go back, pick dice that score, and then roll or bank.")
        return error_page(request, 400, _("That move can’t be made"), advice)
    try:
        player = player_or_nameless(request)
    except Banned as refusal:
        return error_page(request, 403, _("That didn’t go through"), in_words(refusal))
    except RateLimited as refusal:
        return not_so_fast(request, refusal)
    sent = form.cleaned_data
    counted = deck.answer(player, question, move, sent["answered_before"])
    flags = {name: 1 for name, on in [("game", sent["in_game"]), ("repeat", not counted)] if on}
    return redirect(reverse("practice_verdict", args=[question.pk, sent["move"]], query=flags))


@never_cache
@require_safe
def verdict(request: HttpRequest, question_id: int, move_code: str) -> HttpResponse:
    """Only once they have answered, so that it gives nothing away."""
    player, question = player_of(request), Question.objects.filter(pk=question_id).first()
    card = player and player.cards.filter(question=question).exclude(was_right=None).first()
    if not (player and question and card):
        return redirect("practice")
    problem = Problem.of(question)
    if not (move := problem.move(move_code)):
        raise Http404
    context = {
        "question": question,
        "card": card,
        "board": board_of(question, problem),
        "verdict": verdict_on(problem, move, question),
        "repeat": "repeat" in request.GET,
    }
    return render(request, "practice/verdict.html", context | _way_on(request, player, card))


def _way_on(request: HttpRequest, player: Player, card: Card) -> dict[str, Any]:
    code = card.question.table_id
    if code is None or "game" not in request.GET:
        return {"next_url": reverse("practice"), "progress": deck.progress_of(player)}
    cards = deck.cards_from(code, player)
    number = cards.index(card) + 1
    next_url = reverse("try_again", args=[code], query={"n": number + 1})
    return {"next_url": next_url, "number": number, "count": len(cards)}


def not_so_fast(request: HttpRequest, refusal: RateLimited) -> HttpResponse:
    return too_many(error_page(request, 429, _("Not so fast"), in_words(refusal)), refusal)
