"""Each release's data opens whole. scenes.py says what was played there."""

import json
from collections import Counter
from uuid import UUID

import pytest

from farkelsite.accounts.looks import BOT_AVATAR, Avatar, Colour
from games.management import verify as farkel_verify
from tests.releases import files
from tests.releases.comparing import COUNTDOWNS, UNSTEADY, differences, leaves
from tests.releases.forms import FORMS
from tests.releases.later_scenes import NEW_RECORDS
from tests.releases.visits import catch_up, seat_named
from tests.support import daily
from tests.support.accounts import Member
from tests.support.client import play_out
from tests.support.outside_bot import play_against
from tests.support.tournament import Tournament
from tests.support.waiting import until

each_release = pytest.mark.parametrize("release", files.RELEASES, ids=lambda release: release.name)


def pytest_generate_tests(metafunc):
    """The later sites come first, so that each has one place in every list, and is started once."""
    if "old" in metafunc.fixturenames:
        # To save time, a later release's backup has only the test in test_upgrade_steps.py.
        databases = ("sqlite_folder", "postgres_dump")
        sites = [(release, form) for release in files.LATER for form in databases]
        if metafunc.cls is not TestSinceTheFirstRelease:
            sites += [(files.FIRST, form) for form in FORMS]
        ids = [f"{release.name}-{form}" for release, form in sites]
        metafunc.parametrize("old", sites, ids=ids, indirect=True)


def wins(table):
    return sorted((entry["name"], entry["wins"]) for entry in table["tally"])


def names(table):
    return [seat["name"] for seat in table["seats"]]


def verify(file, commitment):
    assert farkel_verify.main([str(file), "--commitment", commitment]) == 0


def verify_game(old, table, folder):
    (file := folder / "record.json").write_bytes(old.record_file(table))
    verify(file, old.released(table)["commitment"])


def test_there_are_later_releases_to_try():
    assert files.LATER


@each_release
def test_a_record_file_verifies(release):
    tables = files.answers(release, "sqlite")["tables"]
    verify(release / "record.json", tables["rated"]["by_player"]["commitment"])


@pytest.mark.parametrize("release", files.LATER, ids=lambda release: release.name)
def test_a_record_in_each_later_form_verifies(release, tmp_path):
    tables = files.answers(release, "sqlite")["tables"]
    files.unpack(release / "records", tmp_path)
    for table in NEW_RECORDS:
        file = tmp_path / f"{table.replace(' ', '_')}.json"
        assert json.loads(file.read_bytes())["format"] > 1
        verify(file, tables[table]["by_player"]["commitment"])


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


def test_every_seat_has_an_avatar_and_its_own_colour_or_else_its_places(old):
    for table, today in old.on_opening.items():
        released = old.answers["tables"][table]["by_stranger"]["seats"]
        for seat, then in zip(today["by_stranger"]["seats"], released, strict=True):
            assert seat["colour"] == then.get("colour", Colour.values[seat["seat"]])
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
    verify_game(old, "clock", tmp_path)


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
    for name, released in old.answers["downloads"].items():
        assert differences(released, old.download(name)) == {}


def test_a_review_is_as_it_was(old):
    assert old.site.get(f"/t/{old.codes['rated']}/review").status_code == 200
    # Wording for people is no promise, and the summary's now depends on who reads it.
    assert differences(old.answers["review"], old.review("rated"), but=["summary"]) == {}


def test_the_solved_table_is_found_wherever_the_data_folder_was_kept(old):
    advice = old.advice(old.answers["solved_rules"])
    # A backup leaves it out, which also shows that no such table ships.
    assert advice["exact"] == (not old.form.startswith("backup"))


class TestSinceTheFirstRelease:
    """later_scenes.py says what was played."""

    def test_an_offer_can_be_taken_and_its_game_verifies(self, old, tmp_path):
        offer, sockets = old.released("offer")["turn"]["offer"], old.join("offer", "Eli", "Flo")
        [mover] = (socket for socket in sockets if socket.is_mover())
        version = mover.do("roll", version=mover.table["version"], keep=[], piggyback=True)
        taken, rolled, *_ = mover.events
        assert (taken["points"], len(rolled["dice"])) == (offer["points"], offer["dice"])
        assert play_out(catch_up(sockets, version))["status"] == "finished"
        verify_game(old, "offer", tmp_path)

    def test_what_the_site_solved_is_still_solved(self, old):
        rules = old.answers["self_solved_rules"]
        until(lambda: old.advice(rules)["exact"], "the solved table")

    def test_a_finished_pad_can_be_reopened_and_finished_again(self, old, tmp_path):
        [eli] = old.join("pad over", "Eli")
        eli.do("undo", version=eli.table["version"])
        assert [seat["score"] for seat in eli.table["seats"]] == [0, 950]
        eli.do("enter", version=eli.table["version"], points=2500)
        assert eli.table["winner"] == 0
        verify_game(old, "pad over", tmp_path)

    def test_the_push_and_the_mail_that_were_due_call_a_player_to_their_turn(self, old):
        assert old.phone.next()["url"] == f"/t/{old.codes['days']}"
        assert old.phone.headers["Authorization"].endswith(f",k={old.answers['push_key']}")
        [mail] = until(lambda: old.mails, "the mail")
        assert "To: Cy@example.org" in mail
        sockets = cy, _ = old.join("days", "Cy", "Dot")
        assert cy.is_mover()
        assert play_out(sockets)["status"] == "finished"

    def test_a_seat_that_was_claimed_can_be_taken_back(self, old):
        [flo] = old.join("claimed", "Flo")
        [claimed] = flo.table["claimed"]
        flo.do("undo_claim", seat_id=claimed["seat_id"])
        assert [seat["player"] for seat in flo.table["seats"]][1] == flo.guest.id

    def test_an_invitation_can_be_accepted(self, old):
        mine = old.site.get("/api/me", headers=old.client("Dot").headers).json()
        assert [table["code"] for table in mine["invitations"]] == [old.codes["invited"]]
        [dot] = old.join("invited", "Dot")
        dot.do("sit")
        assert names(dot.table) == ["Eli", "Dot"]

    def test_an_account_that_is_open_to_all_still_blocks_one(self, old):
        cy = [old.people["Cy"]["id"]]
        assert old.client("Gil").open_table(invite=cy)["code"] == "cannot_invite"
        assert old.client("Flo").open_table(invite=cy)["awaited"] == ["Cy"]

    def test_a_link_to_keep_and_a_mailed_link_still_work(self, old):
        (browser := Member(old.site)).post(old.answers["links"]["keep"], here="")
        assert browser.socket().player == old.people["Dot"]["id"]
        assert old.site.get(old.answers["links"]["confirm"]).status_code == 200

    def test_a_player_has_their_language_colour_and_avatar(self, old):
        [seat] = old.client("Cy").open_table()["seats"]
        assert (seat["colour"], seat["avatar"]) == ("teal", "owl")
        assert '<html lang="de"' in old.browser("Cy").request("GET", "/rules").text

    def test_a_daily_game_keeps_its_result_and_another_is_finished_with_the_same_dice(self, old):
        finished, halfway = (old.answers["daily"][game] for game in ("finished", "halfway"))
        date, eli = finished["date"], old.client("Eli")
        assert differences(finished, old.daily("Bea", date)) == {}
        assert old.site.table(halfway["code"])["code"] == "forbidden"
        assert differences(halfway, daily.begin(eli, date), but=UNSTEADY) == {}
        # Both bank as soon as they may.
        daily.play_to_the_end(eli.join(halfway["code"]))
        mine = old.daily("Eli", date)
        assert (mine["players"], mine["mine"]["score"]) == (2, finished["mine"]["score"])

    def test_practice_keeps_its_questions_and_answers(self, old):
        mistake, puzzle = old.answers["mistake"], old.answers["puzzle"]
        asked = old.question("Dot", f"/t/{old.codes['mistakes']}/again?n=1")
        assert (asked["action"], asked["moves"]) == (mistake["action"], mistake["moves"])
        for name, question in (("Dot", mistake), ("Bea", puzzle)):
            assert old.browser(name).request("GET", question["verdict"]).status_code == 200

    def test_a_finished_tournament_has_its_standings(self, old):
        released = old.answers["tournaments"]
        over = Tournament(old.site, released["over"]["code"])
        # A job that was still to run gives it a new version.
        assert differences(released["over"], over.now, but=["version"]) == {}
        assert over.now["version"] >= released["over"]["version"]
        assert old.site.get(f"{over.path}/standings.csv").text == released["csv"]

    def test_a_tournament_in_mid_round_is_played_to_its_end(self, old):
        def score(*codes):
            for eli in map(old.client("Eli").join, codes):
                for points in (500, 200):
                    eli.do("enter", version=eli.table["version"], points=points)

        released = old.answers["tournaments"]["halfway"]
        tournament = Tournament(old.site, released["code"], old.client("Eli"))
        assert differences(released, tournament.now) == {}
        score(old.codes["table 2"])
        tournament.until(lambda now: now["between_rounds"])
        score(*tournament.do("start")["tables"])
        ended = tournament.until(lambda now: now["status"] == "finished")
        assert sum(row["points"] for row in ended["standings"]) == 4

    def test_a_tournament_whose_time_has_come_starts(self, old):
        released = old.answers["tournaments"]["planned"]
        assert released["round"] == 0
        Tournament(old.site, released["code"]).until(lambda now: now["round"])


@each_release
def test_the_releases_example_bot_plays_a_game(release, laptop):
    assert play_against(release / "bot.py", laptop, {"target": 2500})["status"] == "finished"
