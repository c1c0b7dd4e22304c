"""What rated games do to ratings. docs/accounts.md gives the reasons."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from openskill.models import PlackettLuce

from farkelsite.accounts.models import Player
from games.careers.totals import lock_careers
from games.models import Rating, Result
from games.models.rating import FIRST_DOUBT, FIRST_RATING, Tier
from games.tables.draft import Draft
from games.tables.output.records import events_of

# Limits on gaining from a second account that loses on purpose. A resignation always counts.
TURNS_TO_COUNT = 5
MEETINGS_A_DAY = 3

# This beta gives Elo's scale. Tau is small because most of one game's result is luck.
_MODEL = PlackettLuce(mu=FIRST_RATING, sigma=FIRST_DOUBT, beta=123, tau=2)


def rating_of(player: Player) -> Rating | None:
    """A first rating for someone who has yet to play a rated game; None if they can't."""
    if not player.can_be_rated:
        return None
    return Rating.objects.filter(pk=player.pk).first() or Rating(player=player)


def rate(draft: Draft) -> None:
    """Save new ratings, and note them on the seats. For the transaction that ends the game."""
    seats, game = draft.seats, draft.game
    assert game is not None
    ids = [seat.player_id for seat in seats if seat.player_id]
    lock_careers(ids)
    players, known = Player.objects.in_bulk(ids), Rating.objects.in_bulk(ids)
    ratings = [known.get(pk) or Rating(pk=pk) for pk in ids]
    skills = [(rating.mu, rating.sigma) for rating in ratings]
    # All who resigned share last place: outstaying another quitter is no win.
    places = [len(seats) if s.number in game.resigned else game.place_of(s.number) for s in seats]
    turns, recent = _own_turns(draft), _recent_games(ids, draft.time.wall)

    def counts(rival: int, me: int) -> bool:
        if me in game.resigned:
            return True
        earned = places[rival] < places[me] or turns[rival] >= TURNS_TO_COUNT
        return earned and len(recent[ids[me]] & recent[ids[rival]]) < MEETINGS_A_DAY

    for me, (seat, rating) in enumerate(zip(seats, ratings, strict=True)):
        if players[rating.pk].deleted_at:
            continue
        before = rating.shown
        if rivals := [n for n in range(len(seats)) if n != me and counts(n, me)]:
            [new], *_ = _MODEL.rate(
                [[_MODEL.rating(*skills[n])] for n in (me, *rivals)],
                ranks=[float(places[n]) for n in (me, *rivals)],
            )
            rating.mu = min(new.mu, rating.mu) if me in game.resigned else new.mu
            rating.sigma, rating.games = new.sigma, rating.games + 1
            rating.tier = _tier(rating, players[rating.pk])
            rating.save()
        seat.rating = {"before": before, "after": rating.shown, "provisional": rating.provisional}


def _own_turns(draft: Draft) -> Counter[int | None]:
    """By seat. A stand-in's turns are left out, or letting the clock run would do as well."""
    events = [*events_of(draft.before.table), *draft.new_events]
    own = (event for event in events if event.get("by") == "player")
    return Counter(event["seat"] for event in own if event["type"] in ("banked", "farkel"))


def _recent_games(players: list[UUID], now: datetime) -> defaultdict[UUID, set[str]]:
    rated = Result.objects.filter(player__in=players, rating_after__isnull=False)
    games = defaultdict(set)
    for player, code in rated.filter(ended_at__gt=now - timedelta(days=1)).values_list(
        "player", "table"
    ):
        games[player].add(code)
    return games


@transaction.atomic
def relist(player: Player) -> None:
    """Put the player on the leaderboard or take them off it, as their account now requires."""
    lock_careers([player.pk])
    if rating := Rating.objects.filter(pk=player.pk).first():
        rating.tier = _tier(rating, player)
        rating.save()


def _tier(rating: Rating, player: Player) -> Tier:
    if not player.can_be_rated:
        return Tier.UNLISTED
    return Tier.PROVISIONAL if rating.provisional else Tier.SETTLED
