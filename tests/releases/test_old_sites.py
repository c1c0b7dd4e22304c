"""Each release's data, in each form, opens whole. scenes.py says what was played there."""

import json
from collections import Counter
from uuid import UUID

import pytest

from farkelsite.accounts.looks import BOT_AVATAR, Avatar, Colour
from tests.releases import files
from tests.releases.visits import catch_up, seat_named
from tests.support.accounts import Member
from tests.support.client import play_out
from tests.support.deployment import run_farkel
from tests.support.outside_bot import play_against
from tests.support.waiting import until

COUNTDOWNS = ("seconds_left", "nudge_in")
# `starts_itself` goes by the age of the room. The rest have tests of their own.
UNSTEADY = ("starts_itself", "version", *COUNTDOWNS)

each_release = pytest.mark.parametrize("release", files.RELEASES, ids=lambda release: release.name)


def leaves(value, path=()):
    """Each plain value, and the length of each list, by the keys that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, (*path, key))
    elif isinstance(value, list):
        yield (*path, "length"), len(value)
        for index, inner in enumerate(value):
            yield from leaves(inner, (*path, index))
    else:
        yield path, value


def differences(released, today, but=()):
    """Fields may have been added at any depth. The solver's last digits vary by processor."""
    found = dict(leaves(today))
    return {
        path: {"released": value, "today": found.get(path, "missing")}
        for path, value in leaves(released)
        if path[-1] not in but
        and found.get(path, "missing")
        != (pytest.approx(value, abs=2e-4) if isinstance(value, float) else value)
    }


def wins(table):
    return sorted((entry["name"], entry["wins"]) for entry in table["tally"])


def names(table):
    return [seat["name"] for seat in table["seats"]]


def verify(file, commitment):
    verified = run_farkel(file.parent, "verify", file, "--commitment", commitment)
    assert verified.returncode == 0, verified.stderr.decode()


def test_there_is_a_release_to_try():
    assert files.RELEASES


@each_release
def test_a_record_file_verifies(release, tmp_path):
    answers = json.loads(files.read(release / "sqlite/answers.json"))
    (file := tmp_path / "record.json").write_bytes((release / "record.json").read_bytes())
    verify(file, answers["tables"]["rated"]["by_player"]["commitment"])


# First, since its clock is the shortest.
def test_a_quick_match_plays_to_its_end_and_moves_the_ratings_on(old):
    table = play_out(old.join("quick", "Cleo", "Dev"))
    assert table["status"] == "finished"
    for seat in table["seats"]:
        earlier = seat_named(old.released("resigned"), seat["name"])["rating"]
        assert seat["rating"]["before"] == earlier["after"]
        assert (seat["rating"]["after"] > earlier["after"]) == (seat["place"] == 1)


def test_every_table_and_record_is_as_it_was(old):
    assert differences(old.answers["tables"], old.on_opening, but=UNSTEADY) == {}
    for table, released in old.answers["tables"].items():
        assert old.on_opening[table]["by_stranger"]["version"] >= released["by_stranger"]["version"]


def test_every_seat_has_the_colour_that_its_place_had_and_an_avatar(old):
    for table in old.on_opening.values():
        for seat in table["by_stranger"]["seats"]:
            assert seat["colour"] == Colour.values[seat["seat"]]
            assert seat["avatar"] in ([BOT_AVATAR] if seat["bot"] else Avatar.values)


def test_every_countdown_goes_on_from_where_it_stood(old):
    today = dict(leaves(old.on_opening))
    released = {p: left for p, left in leaves(old.answers["tables"]) if p[-1] in COUNTDOWNS}
    assert any(released.values())
    for path, left in released.items():
        if left is None:
            assert today[path] is None, path
        else:
            # 3 s is the promise, and the maker took a moment to ask for them all.
            assert left - old.seconds_to_open - 6 <= today[path] <= left + 6, path


def test_sessions_tokens_and_passwords_still_say_who_someone_is(old):
    for name, person in old.people.items():
        for using in person.keys() & {"session", "token"}:
            client = old.client(name, using)
            lobby = old.site.socket("/ws/lobby", client.via, client.headers)
            assert lobby.next("you", "error").get("player") == person["id"], (name, using)
    browser = Member(old.site)
    logged_in = browser.post("/accounts/login", username="Ben", password=old.answers["password"])
    assert logged_in.status_code == 302
    assert browser.socket().player == old.people["Ben"]["id"]


def test_old_games_count_as_people_played_and_unfinished_ones_are_listed(old):
    eve, cleo = old.people["Eve"]["id"], old.people["Cleo"]["id"]
    query = "SELECT private FROM games_rivalry WHERE player_id = ?"
    in_private = [set(old.site.backstage.sql(query, UUID(each).hex)) for each in (eve, cleo)]
    assert in_private == [{(True,)}, {(False,)}]
    mine = old.site.get("/api/me", headers=old.client("Lee").headers).json()
    assert old.codes["paused"] in [table["code"] for table in mine["tables"]]


def test_the_chat_is_as_it_was(old):
    for chat in old.answers["chats"]:
        assert chat["history"]["messages"]
        assert differences(chat["history"], old.chat(chat["table"], chat["name"])) == {}


def test_a_command_resent_across_the_upgrade_is_acked_with_its_old_version(old):
    commands = old.answers["commands"]
    assert "roll" in {command["type"] for command in commands}
    for command in commands:
        socket = old.client(command["name"]).join(command["code"])
        reply = socket.ask(command["type"], **command["fields"])
        assert reply["type"] == "ack", (command, reply)
        # Chat makes no version of its own, so it is acked with the newest.
        if command["type"] != "chat":
            assert reply["version"] == command["version"], command
    assert len(old.chat("clock", "Jo")["messages"]) == 1


def test_a_game_in_mid_turn_plays_to_its_end_and_verifies(old, tmp_path):
    released, sockets = old.released("clock"), old.join("clock", "Jo", "Zoë")
    assert differences(released["turn"], sockets[0].table["turn"], but=UNSTEADY) == {}
    table = play_out(sockets)
    record = old.site.record(table["code"])
    assert (table["status"], record["winner"]) == ("finished", table["winner"])
    (file := tmp_path / "record.json").write_text(json.dumps(record))
    verify(file, released["commitment"])


def test_a_paused_game_waits_for_its_host_and_then_plays_to_its_end(old):
    sockets = lee, nia = old.join("paused", "Lee", "Nia")
    assert nia.refusal("roll", version=nia.table["version"], keep=[]) == "paused"
    assert nia.refusal("resume") == "not_host"
    assert play_out(catch_up(sockets, lee.do("resume")))["status"] == "finished"


def test_someone_who_was_away_comes_back(old):
    [gus] = old.join("away", "Gus")
    assert seat_named(gus.table, "Gus")["away"]
    gus.do("back")
    assert not seat_named(gus.table, "Gus")["away"]


def test_a_waiting_room_keeps_its_bar_its_link_and_its_seeds_and_plays_a_game(old):
    zoe, rex = old.join("waiting", "Zoë", "Rex")
    assert rex.refusal("sit") == "barred"
    (phone := Member(old.site)).post(old.answers["links"]["waiting"])
    quin = old.remember("Quin’s phone", phone).join(zoe.code)
    table = play_out(catch_up([quin, zoe], quin.do("start")))
    assert table["status"] == "finished"
    seeds = [seat["seed"] for seat in old.released("waiting")["seats"]]
    assert old.site.record(zoe.code)["seeds"] == seeds


def test_bars_still_bar_and_follow_to_a_rematch_until_they_are_lifted(old):
    tia, sam, wes = old.join("bars", "Tia", "Sam", "Wes")
    assert sam.refusal("chat", text="Hello") == "barred"
    assert wes.refusal("chat", text="Hello") == "barred"
    assert wes.refusal("ask_to_join") == "barred"
    tia.do("end")
    [tia] = old.rematch("bars", "Tia")
    sam, wes = (socket.guest.join(tia.code) for socket in (sam, wes))
    assert (sam.refusal("sit"), wes.refusal("sit")) == ("barred", "barred")
    tia.do("unbar", player=wes.guest.id)
    wes.do("sit")
    assert (names(wes.table), wes.table["barred"]) == (["Tia", "Wes"], [sam.guest.id])


def test_open_requests_can_be_approved_and_a_declined_one_cannot(old):
    [tia] = old.join("requests", "Tia")
    asked = {request["name"]: request["id"] for request in old.released("requests")["requests"]}
    assert tia.refusal("approve", request=asked["Vic"]) == "no_such_request"

    tia.do("approve", request=asked["Sam’s laptop"])
    tia.do("approve", request=asked["Xan"])
    holders = [old.people[name]["id"] for name in ("Tia", "Sam’s laptop", "Xan")]
    assert [seat["player"] for seat in tia.table["seats"]] == holders

    uma, door = old.browser("Uma"), f"/t/{old.codes['before requests']}/knock"
    assert uma.request("GET", door).status_code == 202
    tia.do("approve", request=asked["Uma"])
    assert uma.request("GET", door).headers["Location"] == f"/t/{tia.code}"


def test_a_handover_link_works_once(old):
    def holders():
        table = old.site.table(old.codes["handover"])
        return {seat_named(table, name)["player"] for name in ("Pia", "Pip")}

    links = old.answers["links"]
    Member(old.site).post(links["used"])
    assert holders() == {old.people["Pia’s tablet"]["id"]}
    (phone := Member(old.site)).post(links["handover"])
    pia = old.remember("Pia’s phone", phone)
    assert holders() == {pia.id}
    Member(old.site).post(links["handover"])
    assert holders() == {pia.id}
    sockets = [pia.join(old.codes["handover"]), *old.join("handover", "Gus")]
    assert play_out(sockets)["status"] == "finished"


def test_a_rematch_keeps_everyones_place_and_returns_to_its_host(old):
    before = old.released("before held")
    lee, tia, rex = old.join("held", "Lee", "Tia", "Rex")
    assert rex.refusal("sit") == "barred"
    tia.do("sit")
    nia, jo = old.rematch("before held", "Nia", "Jo")
    assert (names(jo.table), jo.table["host"]) == ([*names(before), "Tia"], jo.guest.id)

    table = play_out(catch_up([jo, lee, nia, tia], jo.do("start")))
    began_before = old.answers["tables"]["before held"]["record"]["events"][0]["seat"]
    assert old.site.record(jo.code)["first"] == (began_before + 1) % len(before["seats"])
    won = Counter(names(game)[game["winner"]] for game in (before, table))
    assert wins(table) == sorted((name, won[name]) for name in names(table))


def test_a_group_knows_its_members_and_its_tally_goes_on_counting(old):
    """Hana missed the first game and the last. Ivo was let in, and never played."""
    first, newest = (f"/t/{old.codes[table]}" for table in ("club 1", "club 4"))
    for name in ("Eve", "Hana", "Ivo"):
        assert old.browser(name).request("GET", first).headers["Location"] == newest, name
    assert old.browser("Uma").request("GET", first).status_code == 200
    assert old.join("club 4", "Uma")[0].refusal("rematch") == "not_seated"

    before = dict(wins(old.released("club 4")))
    sockets = old.rematch("club 4", "Eve", "Finn’s laptop", "Hana", "Ivo")
    assert sockets[0].table["barred"] == [old.people["Wes"]["id"]]
    table = play_out(catch_up(sockets, sockets[0].do("start")))
    expected = before | {"Ivo": 0}
    expected[names(table)[table["winner"]]] += 1
    assert wins(table) == sorted(expected.items())


def test_profiles_are_as_they_were_with_the_review_that_was_due(old):
    for name, released in old.answers["profiles"].items():
        until(lambda name=name: old.is_reviewed(name), "the review that was due")
        assert differences(released, old.profile(name)) == {}
        assert differences(old.answers["downloads"][name], old.download(name)) == {}


def test_a_review_is_as_it_was(old):
    assert old.site.get(f"/t/{old.codes['rated']}/review").status_code == 200
    # Wording for people is no promise, and the summary's now depends on who reads it.
    assert differences(old.answers["review"], old.review("rated"), but=["summary"]) == {}


def test_the_solved_table_is_found_wherever_the_data_folder_was_kept(old):
    position = {"rules": old.answers["solved_rules"], "scores": [0, 500]}
    advice = old.site.post("/api/advice", position).json()
    # A backup leaves it out, which also shows that no such table ships.
    assert advice["exact"] == (not old.form.startswith("backup"))


@each_release
def test_the_releases_example_bot_plays_a_game(release, laptop):
    assert play_against(release / "bot.py", laptop, {"target": 2500})["status"] == "finished"
