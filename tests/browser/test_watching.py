import re

from playwright.sync_api import expect

from tests.support.site import Site
from tests.support.visitor import PHONE

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


def test_a_watcher_arrives_in_mid_turn_and_is_moved_on_when_the_game_ends(tmp_path, visitor):
    with Site(tmp_path) as site:
        watcher, late = visitor(site), visitor(site, PHONE)
        for each in (watcher, late):
            each.page.clock.install()
        expect(watcher.go("/watch")["h1"]).to_have_text("No public game just now")
        players = site.started("Ada", "Ben", public=True, decision_seconds=300)
        expect(watcher["#seats .name"]).to_have_text(["Ada", "Ben"])

        lead = players[0]
        while not (lead.table["turn"]["tray"] and any(s["score"] for s in lead.table["seats"])):
            mover = next(p for p in players if p.reach(lead.table["version"]).is_mover())
            if any(seat["score"] for seat in lead.table["seats"]) and mover.table["turn"]["keeps"]:
                keep = mover.table["turn"]["keeps"][-1]["dice"]
                lead.reach(mover.do("roll", version=mover.table["version"], keep=keep))
            else:
                lead.reach(mover.move())
        turn = lead.table["turn"]
        assert late.go("/watch").live().dice() == turn["dice"]
        expect(late["#tray li"]).to_have_text([f"{keep['points']:,}" for keep in turn["tray"]])
        late[".bar [data-open=sheet]"].click()
        best = max(seat["score"] for seat in lead.table["seats"])
        expect(late["#sheet .banked b"]).to_have_text([f"{best:,}"])
        expect(late["#moves"]).to_be_hidden()
        lead.next("presence", watchers=2)

        others = site.started("Cleo", "Dev", public=True, decision_seconds=300)
        expect(watcher["#live-games a"]).to_have_count(2)
        late["#panel [data-close]"].click()
        lead.do("resign")
        expect(late["#next-in"]).to_have_text(re.compile(r"Moving on in (2\d|30) s"))
        late.press("Stay")
        expect(watcher["#next-game"]).to_be_visible()
        for each in (watcher, late):
            each.page.clock.fast_forward(31_000)
        expect(watcher["#seats .name"]).to_have_text(["Cleo", "Dev"])
        expect(late["#verdict"]).to_be_visible()
        late.press("Next game")
        expect(late["#seats .name"]).to_have_text(["Cleo", "Dev"])

        for player in others:
            player.close()
        expect(watcher["#deserted"]).to_be_visible()
        watcher.page.clock.fast_forward(12_000)
        expect(watcher["h1"]).to_have_text("No public game just now")
        for each in (watcher, late):
            each.page.close()


def test_a_player_is_not_offered_their_own_game(tmp_path, visitor):
    with Site(tmp_path) as site:
        [ben] = site.seated("Ben", public=True)
        ada = visitor(site, PHONE).sit(ben.code, "Ada")
        ben.do("start")
        expect(ada.go("/")["#my-games a"]).to_have_count(1)
        expect(ada["#live-games a"]).to_have_count(0)
        expect(ada.go("/watch")["h1"]).to_have_text("No public game just now")
        site.started("Cleo", "Dev", public=True)
        for names in ("#seats .name", "#live-games .name"):
            expect(ada[names]).to_have_text(["Cleo", "Dev"])
        ada.page.close()


def test_a_television_fits_its_sheet_and_offers_a_seat_only_while_attended(laptop, visitor):
    television = visitor(laptop, TELEVISION)
    television.page.clock.install()
    ada, *_ = laptop.started("Ada", "Ben", "Grandma Josephine", "Bartholomew", "Eve", "W" * 24)
    ada.do("resign")
    offer = television.visit(ada.code)["#ask"]
    expect(television["#sheet table"]).to_be_visible()
    assert television["[data-tab=sheet]"].evaluate("tab => tab.scrollWidth === tab.clientWidth")
    expect(offer).to_have_css("opacity", "0")
    television.page.mouse.move(5, 5)
    expect(offer).to_have_css("opacity", "1")
    television.page.clock.fast_forward(20_000)
    expect(offer).to_have_css("opacity", "0")


def test_a_television_shows_the_invite_while_seats_are_free_and_follows_a_rematch(laptop, visitor):
    [ada] = laptop.seated("Ada", max_seats=2)
    television = visitor(laptop, TELEVISION).visit(ada.code)
    expect(television["#qr"]).to_be_in_viewport(ratio=1)
    expect(television["#sit-form"]).to_have_css("opacity", "0")
    television.page.mouse.move(5, 5)
    expect(television["#sit-form"]).to_have_css("opacity", "1")
    expect(television["#sit-form"]).to_be_in_viewport(ratio=1)
    phone = visitor(laptop, PHONE).visit(ada.code)
    expect(phone["#qr"]).to_be_hidden()
    phone.sit(ada.code, "Ben")
    expect(phone["#room-status"]).to_be_in_viewport(ratio=1)
    expect(television["#qr"]).to_be_hidden()

    for command in ("start", "resign", "rematch"):
        ada.reach(ada.do(command))
    expect(television.page).to_have_url(laptop.url(f"/t/{ada.table['rematch']}"))
    assert phone.code == ada.code
