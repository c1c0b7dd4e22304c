"""Everything that the site holds about one player, but for the hashes of their secrets."""

from typing import Any

from django.db.models import F

from farkelsite.accounts.models import Player
from games.models import Career, Device, MailSubscription, Rating

_PLAY = ("turns", "farkels", "banked", "best_turn", "decisions", "errors")
_DAILY = ("started_at", "practice", "score", "counts", "given_up")
_QUESTION = {name: F(f"question__{name}") for name in ("puzzle", "table", "event")}
_SEAT = ("name", "colour", "avatar", "local")
_RESULT = ("seat", "ended_at", "score", "place", "resigned", "rating_before", "rating_after")


def data_of(player: Player) -> dict[str, Any]:
    career, rating = Career.objects.filter(pk=player.pk), Rating.objects.filter(pk=player.pk)
    seats, results = player.seats.order_by("pk"), player.results.order_by("ended_at")
    devices = Device.objects.filter(player=player).order_by("pk")
    daily_games = player.daily_games.order_by("started_at")
    cards, answers = player.cards.order_by("pk"), player.answers.order_by("answered_at")
    mail = MailSubscription.objects.filter(player=player)
    return {
        "account": {
            "id": player.pk,
            "username": player.username,
            "email": player.email or None,
            "program": player.is_program,
            "language": player.language or None,
            "colour": player.colour or None,
            "avatar": player.avatar or None,
            "challengers": player.challengers,
            "created_at": player.created_at,
            "last_login": player.last_login,
        },
        "tokens": list(player.tokens.order_by("pk").values("label", "created_at")),
        "rule_sets": list(player.rule_sets.order_by("pk").values("name", "rules", "saved_at")),
        "blocked": list(player.blocks.order_by("pk").values_list("blocked__name", flat=True)),
        "devices": list(player.push_devices.order_by("pk").values("label", "language", "added_at")),
        "mail": mail.values("address", "confirmed", "language").first(),
        "statistics": career.values("games", "finished", "wins", "against_bots", *_PLAY).first(),
        "rating": rating.values("mu", "sigma", "games").first(),
        "results": list(results.values(*_RESULT, *_PLAY, code=F("table"))),
        "daily_games": list(daily_games.values(*_DAILY, date=F("day"), code=F("table"))),
        "practice_cards": list(cards.values("due_at", "was_right", **_QUESTION)),
        "practice_answers": list(answers.values("move", "right", "answered_at", **_QUESTION)),
        "organised": list(player.organised.order_by("created_at").values("code", "name")),
        "tournaments": list(player.entries.values("name", "state", "place", code=F("tournament"))),
        "seats": list(seats.values(*_SEAT, code=F("table"), status=F("table__status"))),
        "groups": list(devices.values(name=F("member__name"), code=F("member__group"))),
        "chat": list(player.chat.order_by("pk").values("text", "created_at", code=F("table"))),
    }
