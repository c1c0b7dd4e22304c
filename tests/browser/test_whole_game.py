from playwright.sync_api import expect

from tests.support.visitor import PHONE


def test_two_friends_play_to_10000_while_a_third_watches_and_then_play_again(site, visitor):
    # Stillness only spares the wait for each die to land before it can be clicked.
    ada = visitor(site, reduced_motion="reduce")
    ben = visitor(site, PHONE, via=1, reduced_motion="reduce")
    cleo = visitor(site, via=1, reduced_motion="reduce")
    for each in (ada, ben, cleo):
        each.hurry()
    code = ada.open_table("Ada")
    ben.sit(code, "Ben")
    cleo.visit(code)
    referee = site.watch(code).until(lambda table: all(seat["seed"] for seat in table["seats"]))
    # With some dice nobody ever has to roll on, and so there is no mid-turn in which to reload.
    site.backstage.fix_dice(code)
    ada.press("Start the game")

    reloaded = False
    while turn := referee.until(lambda table: table["status"] != "waiting").table["turn"]:
        mover = (ada, ben)[turn["seat"]].reach(referee.table["version"])
        if turn["points"] and not reloaded:
            reloaded = True
            mover.page.reload()
            assert mover.live().dice() == turn["dice"]
            picked_already = turn["keeps"][0]["points"] if len(turn["keeps"]) == 1 else 0
            expect(mover["#turn-points"]).to_have_text(f"{turn['points'] + picked_already:,}")
        referee.reach(mover.move(turn).version)

    seats = sorted(referee.table["seats"], key=lambda seat: seat["place"])
    assert (reloaded, seats[0]["score"] >= 10000) == (True, True)
    for each in (ada, ben, cleo):
        expect(each["#standings .name"]).to_have_text([seat["name"] for seat in seats])
        expect(each["#standings .number"]).to_have_text([f"{seat['score']:,}" for seat in seats])
    expect(cleo["#verdict"]).to_have_text(f"{seats[0]['name']} wins!")
    totals = [cleo[f"#sheet td:nth-of-type({n}) b"].last.inner_text() for n in (1, 2)]
    assert sorted(totals) == sorted(f"{seat['score']:,}" for seat in seats)

    ada["#review"].click()
    pages_behind = ben.page.evaluate("history.length")
    ben.press("Rematch")
    expect(ben["#room-title"]).to_have_text("Rematch")
    assert ben.page.evaluate("history.length") == pages_behind
    expect(ben["#room-status"]).to_contain_text("Ada")
    expect(ben["#room-status"]).to_be_in_viewport(ratio=1)
    ada.page.get_by_role("link", name="Back to the table").click()
    expect(ada["#rematch-note"]).to_contain_text("Ben")
    ada.press("Rematch")
    cleo.page.get_by_role("link", name="Go to the rematch").click()
    for each in (ada, ben, cleo):
        expect(each["#play"]).to_be_visible()
    assert ada.code == ben.code == cleo.code != code
