import csv
import io
import re

import pytest

from games.analysis import reviews
from games.analysis.reviews import REVIEWED_EVENTS
from games.engine import CLASSIC, PRESETS, Rules
from games.engine.records.audit import audit
from games.engine.records.reading import read_record
from games.jobs.runner import Jobs
from games.models import Job, Review
from games.web.review.score_sheet import score_sheet_csv
from games.web.review.tallies import tally
from tests.engine.positions import Play
from tests.support.direct import Direct, guests, run_jobs
from tests.support.services import free_port

pytestmark = pytest.mark.django_db

SHORT = Rules(target=2500)
PARTS = ("story", "review", "review/analysis", "record.json", "scores.csv")


@pytest.fixture
def finished(abc):
    return Direct.seated(*abc[:2], rules=SHORT).start().play_out()


def analysis(client, table):
    """As the page gets it: by asking again once the job has run."""
    client.get(f"/t/{table.code}/review/analysis")
    run_jobs()
    return client.get(f"/t/{table.code}/review/analysis")


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_under_each_preset_plays_through_to_a_record_that_verifies(client, abc, preset):
    table = Direct.seated(*abc[:2], rules=PRESETS[preset]).start().play_out()
    seats, game = table.snapshot["seats"], table.state.game
    assert (
        f'<bdi translate="no">{seats[game.winner]["name"]}</bdi> won'
        in client.get(f"/t/{table.code}/review").text
    )
    download = client.get(f"/t/{table.code}/record.json")
    assert download["Content-Disposition"] == f'attachment; filename="farkel-{table.code}.json"'
    assert download.json() == client.get(f"/api/tables/{table.code}/record").json()
    assert audit(read_record(download.content)) == game
    rows = rows_of(client.get(f"/t/{table.code}/scores.csv").content)
    assert {r["player"]: int(r["total"]) for r in rows} == {s["name"]: s["score"] for s in seats}


def test_until_a_game_is_over_its_addresses_lead_to_the_table(client, abc):
    for table in (Direct.seated(*abc), Direct.seated(*abc).start()):
        assert {client.get(f"/t/{table.code}/{part}").url for part in PARTS} == {f"/t/{table.code}"}
    assert {client.get(f"/t/22222222/{part}").status_code for part in PARTS} == {404}


def test_a_review_shows_neither_chat_nor_the_rematch(client, abc, finished):
    finished.do(abc[0], "chat", text="between ourselves")
    finished.do(abc[0], "rematch")
    client.force_login(abc[0], "django.contrib.auth.backends.ModelBackend")
    for part in PARTS:
        text = client.get(f"/t/{finished.code.lower()}/{part}").text
        assert "between ourselves" not in text
        assert finished.state.table.rematch_id not in text


def test_the_way_back_says_when_it_leads_to_the_rematch(client, abc):
    ada, ben, _ = abc
    table = Direct.seated(ada, ben).start()
    table.do(ada, "end")
    client.force_login(ada, "django.contrib.auth.backends.ModelBackend")

    def way_back():
        page = client.get(f"/t/{table.code}/review").text
        label = re.search(rf'href="/t/{table.code}">([^<]+)', page)[1]
        return label, client.get(f"/t/{table.code}").get("Location")

    table.do(ada, "rematch")
    assert way_back() == ("Back to the table", None)
    table.do(ben, "rematch")
    rematch = Direct(table.snapshot["rematch"]).start()
    assert way_back() == ("Go to the rematch", f"/t/{rematch.code}")


def test_a_game_with_a_latecomer_that_the_host_ended_has_standings_and_no_winner(client, abc):
    ada, ben, cleo = abc
    table = Direct.seated(ada, ben).start()
    for _ in range(2):
        table.finish_turn()
    table.do(ada, "approve", request=table.do(cleo, "ask_to_join"))
    for _ in range(3):
        table.finish_turn()
    table.do(ada, "drop", seat_id=table.state.seats[1].pk)
    table.do(ada, "end")
    page = client.get(f"/t/{table.code}/review")
    assert ("No winner" in page.text, "host ended the game" in page.text) == (True, True)
    assert page.context["standings"][-1]["name"] == "Ben"
    rows = rows_of(client.get(f"/t/{table.code}/scores.csv").content)
    assert [row["turn"] + row["player"][0] for row in rows] == ["1A", "1B", "2A", "2B", "2C", "2B"]
    assert (rows[-1]["outcome"], rows[-1]["played_by"]) == ("resigned", "host")
    assert audit(read_record(client.get(f"/t/{table.code}/record.json").content)).winner is None
    assert not analysis(client, table).json()["exact"]


def test_a_later_change_to_a_preset_leaves_an_old_game_alone(client, abc, monkeypatch):
    table = Direct.seated(*abc[:2], rules=PRESETS["tavern"]).start()
    before = table.snapshot["rules"]
    monkeypatch.setattr("games.engine.rules.PRESETS", PRESETS | {"tavern": CLASSIC})
    record = client.get(f"/t/{table.play_out().code}/record.json")
    assert audit(read_record(record.content)).rules.to_json() == before


def test_the_score_sheet_has_a_row_for_each_turn():
    events = [
        {"type": "started", "seat": 1},
        {"type": "rolled", "seat": 1},
        {"type": "banked", "seat": 1, "points": 500, "by": "player"},
        {"type": "rolled", "seat": 0},
        {"type": "farkel", "seat": 0, "points": 150, "by": "stand_in"},
        {"type": "penalty", "seat": 0, "points": 500},
    ]
    assert score_sheet_csv(["Zoë", 'B, "b"'], events).decode().splitlines() == [
        "\ufeffturn,seat,player,outcome,banked,lost,penalty,total,played_by",
        '1,1,"B, ""b""",banked,500,0,0,500,player',
        "1,0,Zoë,farkel,0,150,500,-500,stand_in",
    ]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+1", "-1", "@A1", "＝1", "\u200b=1", '"=1')),
        ("a;=1+1", "a;'=1+1"),
        ("Mary-Jo", "Mary-Jo"),
    ],
)
def test_no_name_becomes_a_formula(client, name, written):
    ada, ben = guests(name, "Ben")
    table = Direct.seated(ada, ben).start()
    table.do(ada, "resign")
    assert rows_of(client.get(f"/t/{table.code}/scores.csv").content)[0]["player"] == written


def test_faces_and_farkels_are_set_beside_chance():
    events = [
        {"type": "rolled", "seat": 0, "dice": [1, 1, 1, 5, 5, 2]},
        {"type": "rolled", "seat": 0, "dice": [2]},
        {"type": "farkel", "seat": 0},
        {"type": "rolled", "seat": 1, "dice": [6] * 6},
    ]
    found = tally(CLASSIC, events, 0)
    assert (found.rolls, found.faces, found.farkels) == (2, [3, 2, 0, 0, 2, 0], 1)
    assert found.each_face == pytest.approx((7 / 6, 2 * (7 * 5 / 36) ** 0.5))
    assert found.predicted_farkels.mean == pytest.approx(1080 / 46656 + 4 / 6)


@pytest.fixture
def worked_out(monkeypatch):
    """The arguments of each review that is worked out."""
    calls, real = [], reviews.review
    monkeypatch.setattr(reviews, "review", lambda *args: calls.append(args) or real(*args))
    return calls


def test_the_page_does_not_wait_for_the_analysis_which_is_worked_out_once(
    client, finished, worked_out
):
    client.get(f"/t/{finished.code}/review")
    assert worked_out == []
    first, again = (analysis(client, finished).json() for _ in range(2))
    assert (len(worked_out), first["exact"], first) == (1, True, again)
    for seat in first["seats"]:
        assert all(decision["reason"].startswith("It wins") for decision in seat["costliest"])
        total = seat["start"] + seat["luck"] - seat["errors"] + seat["gifts"]
        assert total == pytest.approx(int(seat["seat"] == finished.state.game.winner), abs=1e-3)


@pytest.mark.parametrize("begun", [False, True])
def test_whoever_asks_meanwhile_is_told_to_ask_again(client, finished, begun):
    client.get(f"/t/{finished.code}/review/analysis")
    if begun:  # by this process or another
        Job.objects.update(**Jobs.on_claim)
    for _ in range(2):
        waiting = client.get(f"/t/{finished.code}/review/analysis")
        assert (waiting.status_code, waiting["Retry-After"]) == (202, "1")
    assert Job.objects.count() == 1
    run_jobs()
    assert client.get(f"/t/{finished.code}/review/analysis").status_code == 200


@pytest.mark.parametrize("outdated", [{"format": 0}, {"solved": False}])
def test_a_stored_review_has_no_english_and_is_redone_when_outdated(
    client, finished, worked_out, outdated
):
    assert "Keep " in analysis(client, finished).text
    assert "Keep " not in str(Review.objects.get().codes)
    Review.objects.update(**outdated)
    assert (analysis(client, finished).status_code, len(worked_out)) == (200, 2)


def test_an_address_that_has_had_its_share_gets_only_stored_analyses(client, abc, finished):
    analysis(client, finished)
    assert REVIEWED_EVENTS.charge("127.0.0.1", REVIEWED_EVENTS.most)
    other = Direct.seated(*abc).start()
    other.do(abc[0], "end")
    refused = client.get(f"/t/{other.code}/review/analysis")
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert client.get(f"/t/{finished.code}/review/analysis").status_code == 200


def test_a_game_that_does_not_replay_still_has_its_page(client, abc):
    table = Direct.seated(*abc[:2]).start().stage(Play(9950, 0).roll("123466")).play_out()
    assert client.get(f"/t/{table.code}/review").status_code == 200
    assert analysis(client, table).status_code == 409


def test_an_analysis_is_worked_out_while_redis_is_down(client, finished, settings):
    settings.RATE_LIMITS = False
    backend = "django.core.cache.backends.redis.RedisCache"
    nobody_there = f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": nobody_there}}
    assert analysis(client, finished).json()["exact"]
