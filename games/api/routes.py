"""Every route, and the views for guests, tables and advice."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from ninja import Query

from farkelsite.accounts.models import Player, Token
from farkelsite.http.limits import address_of
from farkelsite.text import clean_name
from games.api import advising, bodies, daily, errors, push, tournaments
from games.api.auth import SIGNED_IN, caller, signed_in
from games.api.replies import Api
from games.engine import legal_keeps
from games.lobby import invitations, listing, my_games
from games.players.guests import new_guest
from games.process import Process
from games.protocol import shapes
from games.protocol.keeps import move_json
from games.protocol.refusals import BadMessage, BadToken
from games.tables.opening import open_table
from games.tables.output.records import record_of
from games.tables.output.snapshots import snapshot_for, snapshot_of
from games.tables.quotas import NEW_TABLES, try_code
from games.tables.state import TableState
from games.tables.storage.loading import load

TABLES_A_PAGE = 50

api = Api(title="Farkel", version="1", urls_namespace="api", parser=bodies.JsonParser())
errors.install(api)


@api.route("POST /guests", 403)
def create_guest(request: HttpRequest, body: bodies.NewGuest) -> shapes.Guest:
    """Make a player from a name alone. The token is shown only now."""
    try:
        name = clean_name(body.name)
    except ValidationError as problem:
        raise BadMessage(f"name: {problem.messages[0]}") from None
    guest = new_guest(request, name)
    return {"id": str(guest.pk), "name": guest.name, "token": Token.objects.issue(guest)}


@api.route("POST /tables", 401, 403, auth=SIGNED_IN)
def create_table(request: HttpRequest, body: bodies.NewTable = bodies.NewTable()) -> shapes.Table:  # noqa: B008
    """Open a table, with the caller seated as its host."""
    host, setup, ids = signed_in(request), body.setup(), body.invited()
    NEW_TABLES.spend(address_of(request))
    invited = invitations.spend_on(host, ids)
    now = Process.current().clock.read()
    return snapshot_of(open_table(host, setup, now, invited), now)


@api.route("GET /tables")
def list_tables(request: HttpRequest, query: Query[bodies.Paging]) -> shapes.TableList:
    """The public tables that are waiting or playing, newest first."""
    found = listing.page_of(listing.public_tables(), query.page, TABLES_A_PAGE, seats_only=False)
    now = Process.current().clock.read()
    tables = [snapshot_of(state, now) for state in found.tables]
    return {"tables": tables, "page": query.page, "more": found.more}


@api.route("GET /tables/{code}", 401, 403, 404)
def get_table(request: HttpRequest, code: str) -> shapes.Table:
    player = caller(request)
    return snapshot_for(_find(request, code, player), player, Process.current().clock.read())


@api.route("GET /tables/{code}/record", 403, 404)
def get_record(request: HttpRequest, code: str, query: Query[bodies.Since]) -> shapes.GameRecord:
    """The events so far. The secret is null until the game, and a daily game's date, is over."""
    try:
        player = caller(request)
    except BadToken:  # most records are the same for everyone
        player = None
    return record_of(_find(request, code, player), query.first)


@api.route("GET /me", 401, auth=SIGNED_IN)
def get_me(request: HttpRequest) -> shapes.Me:
    """The caller's unfinished tables, those on their turn first, and their invitations."""
    me, now = signed_in(request), Process.current().clock.read()
    return {
        "id": str(me.pk),
        "name": me.name,
        "tables": [snapshot_of(state, now) for state in my_games.tables_of(str(me.pk))],
        "invitations": [snapshot_of(state, now) for state in invitations.tables_awaiting(me)],
    }


@api.route("POST /keeps")
def list_keeps(request: HttpRequest, body: bodies.Roll) -> shapes.KeepList:
    """Each legal keep of a roll, the most points first."""
    rules = body.rule_set()
    if len(body.dice) > rules.dice_count:
        raise BadMessage(f"dice: These rules have {rules.dice_count} dice.")
    keeps = legal_keeps(rules, body.dice)
    return {"keeps": [{"dice": list(keep.dice), "points": keep.points} for keep in keeps]}


@api.route("POST /advice")
def give_advice(request: HttpRequest, body: bodies.Position) -> shapes.Advice:
    """The mover's best move and chance of winning, which is an estimate unless `exact`."""
    hint = advising.hint_for(address_of(request), body.game())
    return {"win_chance": hint.win_chance, "exact": hint.exact, "best": move_json(hint.move)}


api.route("POST /daily", 401, 403, auth=SIGNED_IN)(daily.begin_daily_game)
api.route("GET /daily", 401)(daily.get_daily)
tournaments.add_routes(api)
api.route("GET /push")(push.get_push_key)
api.route("POST /push", 401, 403, auth=SIGNED_IN)(push.add_push_device)


def _find(request: HttpRequest, code: str, player: Player | None) -> TableState:
    try_code(code, address_of(request), player)
    state = load(code)
    state.kind.require_may_see(state.table, player)
    return state
