"""Seeded. A traceback in a server's log fails any test that uses the server."""

import json
from typing import get_args

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from games.analysis.live_advice import Hint
from games.engine import CLASSIC
from games.realtime.base_socket import Ping
from games.realtime.lobby.socket import Browse, Queue, Unqueue
from games.realtime.table_socket import Chat, Pick
from games.tables.commands import AnyCommand


def seeded(examples):
    # Nothing is shrunk, since the server remembers each try.
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


TEXT = st.text(st.characters(exclude_categories=()), max_size=12) | st.sampled_from(
    ["\0", "a\ud800", "x" * 65, "0" * 32, "easy"]
)
NUMBERS = st.integers(-1, 8) | st.sampled_from([1000, 2**31, 2**63, -(10**30)]) | st.floats()
VALUES = st.recursive(
    st.none() | st.booleans() | NUMBERS | TEXT,
    lambda inner: st.lists(inner, max_size=7) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=7,
)
JUNK = st.binary(max_size=20) | st.text(max_size=20) | VALUES.map(json.dumps)


def frames(models, but=(), **likely):
    """Mostly real types with their real fields, so that they get past the first check."""
    shapes = []
    for model in models:
        fields = {name: likely.get(name, NUMBERS | TEXT) | VALUES for name in model.model_fields}
        if kinds := sorted({*get_args(model.model_fields["type"].annotation)} - {*but}):
            fixed = {"type": st.sampled_from(kinds), "id": TEXT | st.integers().map(str)}
            shapes.append(st.fixed_dictionaries(fields | fixed).map(json.dumps))
    return st.lists(st.one_of(*shapes, JUNK), min_size=5, max_size=10)


def replies_to(socket, batch):
    first = len(socket.heard)
    for frame in batch:
        socket.ws.send(frame)
    assert socket.refusal("the last") == "bad_message"
    replies = [m for m in socket.heard[first:] if m["type"] in ("ack", "error")][:-1]
    socket._unclaimed.clear()
    assert len(replies) <= len(batch)
    assert "unavailable" not in {reply.get("code") for reply in replies}, batch
    return replies


def test_at_a_table_nothing_changes_but_by_an_acked_command_of_a_player(site):
    mover, _ = site.started("Ada", "Ben", public=True, coach=True, decision_seconds=300)
    [host] = site.seated("Cleo")
    strangers = [site.watch(mover.code), site.guest("Mal").join(mover.code)]
    models = [*get_args(AnyCommand), Chat, Hint, Pick, Ping]
    likely = {"version": st.just(mover.table["version"]), "keep": st.lists(st.integers(0, 7))}
    acked = {socket: socket.table["version"] for socket in (mover, host)}

    @seeded(15)
    @given(frames(models, **likely))
    def from_strangers(batch):
        for socket in strangers:
            replies_to(socket, batch)

    @seeded(25)
    @given(frames(models, but=("resign", "leave", "end", "start"), **likely))
    def from_players(batch):
        for socket, version in acked.items():
            acks = [reply for reply in replies_to(socket, batch) if reply["type"] == "ack"]
            acked[socket] = max([version, *(ack["version"] for ack in acks)])

    before = site.record(mover.code)
    from_strangers()
    assert (site.table(mover.code)["version"], site.record(mover.code)) == (acked[mover], before)
    from_players()
    assert {socket: site.table(socket.code)["version"] for socket in acked} == acked


def test_in_the_lobby_nobody_is_queued_but_by_an_acked_command(site):
    ada = site.guest("Ada")
    nameless, named = site.socket("/ws/lobby"), ada.lobby()

    def is_queued():
        ticket = "SELECT 1 FROM games_ticket WHERE player_id = ?"
        return bool(site.backstage.sql(ticket, ada.id.replace("-", "")))

    @seeded(25)
    @given(frames([Queue, Unqueue, Browse, Ping]))
    def throw(batch):
        assert all(reply["type"] == "error" for reply in replies_to(nameless, batch))
        if any(reply["type"] == "ack" for reply in replies_to(named, batch)):
            named.do("unqueue")
        assert not is_queued()

    throw()


def test_the_json_routes_against_their_schema(site):
    schema = schemathesis.openapi.from_dict(site.get("/api/openapi.json").json())
    operations = [found.ok() for found in schema.get_all_operations()]
    [ada] = site.seated("Ada")
    before = site.table(ada.code)
    house_rules = st.dictionaries(st.sampled_from(sorted(CLASSIC.to_json())), VALUES, max_size=2)
    succeeded = set()

    def rows():
        counts = "SELECT (SELECT COUNT(*) FROM games_table), (SELECT COUNT(*) FROM accounts_player)"
        return site.backstage.sql(counts)

    @seeded(12)
    @given(st.data())
    def throw(operation, mode, data):
        case = data.draw(operation.as_strategy(generation_mode=mode))
        # The schema can't tell it of a real code, or of the rules' fields.
        if case.path_parameters and data.draw(st.booleans()):
            case.path_parameters["code"] = ada.code
        if isinstance(case.body, dict) and case.body.get("rules"):
            case.body["rules"] = json.loads(
                json.dumps(data.draw(house_rules)), parse_constant=lambda _: None
            )
        response = case.call(site.url(), headers=ada.guest.headers, allow_redirects=False)
        assert response.status_code < 500, case
        case.validate_response(
            response, checks=[response_schema_conformance, status_code_conformance]
        )
        if response.status_code == 200:
            succeeded.add(operation.label)
            made.append(operation.label in ("POST /api/guests", "POST /api/tables"))
        else:
            assert {"code", "message"} <= response.json().keys(), case

    made, rows_before = [], sum(*rows())
    for operation in operations:
        throw(operation, schemathesis.GenerationMode.POSITIVE)
        # Any text is a code to the schema, so a route that takes no more has no invalid requests.
        if operation.body or operation.query:
            throw(operation, schemathesis.GenerationMode.NEGATIVE)
    assert len(succeeded) >= 5
    assert sum(*rows()) - rows_before == sum(made)
    assert site.table(ada.code) == before
