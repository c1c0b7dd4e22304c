from tests.support.catalogues import english_in, said


def speaking(language, site, guest, path):
    return site.socket(f"{path}?language={language}", guest.via, guest.headers)


def test_two_at_a_table_get_the_same_state_and_their_own_words(site):
    program, other = site.started("Ada", "Ben", coach=True)
    mover, table = program.table["turn"]["seat"], f"/ws/tables/{program.code}"
    ada, ben = speaking("es", site, program.guest, table), speaking("de", site, other.guest, table)
    for socket in (ada, ben):
        socket.next("you")
    version = program.move()
    assert ada.reach(version).table == ben.reach(version).table == program.table

    position = {"dice": "152366", "scores": [500, 500]}
    version = site.backstage.stage(program.code, seat=mover, **position)
    assert ada.reach(version).table["turn"]["keeps"][0]["name"] == "One 1 + one 5"
    early, english = (s.ask("roll", version=version, keep=[1]) for s in (ben, other))
    assert (early["code"], english["code"]) == ("not_your_turn",) * 2
    assert (early["message"], english["message"]) == (
        said("de", "It isn't your turn."),
        "It isn't your turn.",
    )
    for socket in (ada, program):
        socket.do("hint", version=version)
    assert english_in(ada.next("hint")["reason"], "es") == set()
    assert english_in(program.next("hint")["reason"], "es")
    too_long = ben.ask("chat", text="a" * 1000)["message"]
    assert english_in(too_long, "de") == set()


def test_each_reads_the_lobby_in_their_own_language(site):
    ada = site.guest("Ada")
    ada.join(ada.open_table(public=True)["code"]).do("sit")
    lines = {}
    for language in ("de", "fr", "it"):
        lobby = speaking(language, site, ada, "/ws/lobby")
        lobby.send("browse")
        [card] = lobby.next("my_games")["tables"]
        listed = {each["code"]: each["rules"] for each in lobby.next("tables")["open"]}
        assert listed.get(card["code"], card["rules"]) == card["rules"]
        lines[language] = card["rules"]
    assert lines["it"] == "Classic, to 10,000"
    assert lines["de"].startswith(said("de", "Classic", "preset"))
    assert lines["fr"].startswith(said("fr", "Classic", "preset"))
