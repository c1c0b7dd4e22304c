from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.test_notifications import SET_VISIBILITY
from tests.support.push_service import Phone
from tests.support.tournament import TELEVISION, Tournament, connected
from tests.support.visitor import PHONE

OVERFLOWING = """async () => {
  await document.fonts.ready;
  return [document.documentElement, ...document.querySelectorAll(".paged")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1).map((box) => box.id || box.tagName);
}"""

NOTE_CALLS = """window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      window.wasCalled ||= JSON.parse(data).tables?.[0]?.reason === "round";
    });
  }
};"""


def organise(site, phone, *, real_dice=False):
    phone.go("/tournaments/new")["#id_title"].fill("The Featherstonehaugh Family Reunion Cup")
    if real_dice:
        phone.page.get_by_text("With real dice").click()
    phone.press("Create the tournament")
    return Tournament.of(site, phone)


def test_the_form_keeps_its_estimate_up_and_takes_the_start_in_the_organisers_zone(laptop, visitor):
    olga = visitor(laptop, PHONE, timezone_id="Asia/Kolkata").go("/tournaments/new")
    expect(olga["#length"]).to_contain_text("minutes")
    olga["#id_title"].fill("Club night")
    olga["#more > summary"].click()
    olga.page.get_by_label("Games each").select_option("10")
    expect(olga["#format"]).to_contain_text("10 games each")
    olga["[data-question=target] [data-amount='10,000']"].click()
    expect(olga["#length"]).to_contain_text("hours")
    day = (datetime.now(UTC) + timedelta(days=3)).date()
    olga.page.get_by_label("Starting time").fill(f"{day}T19:00")
    olga.press("Create the tournament")
    starts_at = Tournament.of(laptop, olga).now["starts_at"]
    assert starts_at == f"{day}T13:30:00+00:00"
    expect(olga["#next"]).to_contain_text("19:00")


def test_a_player_is_taken_to_their_table_when_they_look_and_is_never_trapped(laptop, visitor):
    event = Tournament.made(laptop, decision_seconds=120).enter("Ben", "Cleo")
    ada = visitor(laptop, PHONE)
    Phone(endpoint="").stand_in_for(ada.context)
    expect(event.join(ada, "Ada")["#push-offer-event"]).to_contain_text("when a round begins")
    ada.page.evaluate(SET_VISIBILITY, "hidden")
    [code] = event.do("start")["tables"]
    expect(ada["#my-table"]).to_have_text("You’re at table 1")
    assert ada.code == event.code
    ada.page.evaluate(SET_VISIBILITY, "visible")
    assert ada.live().code == code

    ada.page.go_back()
    expect(connected(ada)["#to-table"]).to_be_visible()
    ada.page.reload()
    assert connected(ada).code == event.code

    # A new tab knows nothing of that, and one that came by another way does.
    ada.page = ada.new_tab()
    assert ada.go(event.path).live().code == code
    ada.page = ada.new_tab()
    ada.visit(code)["#tournament"].click()
    expect(connected(ada)["#to-table"]).to_be_visible()
    assert ada.code == event.code

    ada.press("Leave the tournament")
    ada["#confirm-yes"].click()
    expect(ada["#rejoin"]).to_be_visible()
    assert event.row("Ada")["state"] == "left"
    event.do("finish")


def test_the_organiser_pauses_removes_ends_a_table_and_finishes(laptop, visitor):
    olga = visitor(laptop, PHONE)
    event = organise(laptop, olga)
    expect(olga["#start"]).to_be_disabled()
    expect(olga["#start"]).to_be_in_viewport(ratio=1)
    troll = event.join(visitor(laptop, PHONE), "<b>Troll")
    event.enter("Ben", "Cleo")
    olga.press("Manage")
    olga["#entrant"].select_option(label="<b>Troll")
    event.enter("Abe")
    expect(olga["#entrant option"]).to_have_count(5)
    olga.press("Remove")
    expect(olga["#confirm-question"]).to_contain_text("<b>Troll")
    olga["#confirm-yes"].click()
    expect(troll["#removed"]).to_be_visible()
    expect(troll["#join"]).to_be_hidden()

    olga.press("Start the tournament")
    olga.press("Pause")
    expect(olga["#next"]).to_have_text("A pause follows this round")
    olga.press("Manage")
    olga["#stuck"].select_option(index=1)
    olga["#stuck-row button"].click()
    olga["#confirm-yes"].click()
    expect(olga["#stage"]).to_have_text("Round 1 of 3 is over")
    olga.press("Resume")
    expect(olga["#stage"]).to_have_text("Round 2 of 3")

    for answer, status in (("Cancel", "playing"), ("Finish", "finished")):
        olga.press("Manage")
        olga.press("Finish the tournament now")
        olga["#confirm"].get_by_role("button", name=answer).click()
        expect(olga["#event"]).to_have_attribute("data-status", status)
    expect(olga["#organising"]).to_be_hidden()


def test_with_real_dice_a_player_reads_where_to_sit_and_the_organiser_starts_each_round(
    laptop, visitor
):
    olga = visitor(laptop, PHONE)
    event = organise(laptop, olga, real_dice=True)
    ada = visitor(laptop, PHONE)
    ada.page.add_init_script(NOTE_CALLS)
    event.join(ada, "Ada")
    olga["#add-name"].fill("Gran")
    olga["#add-name"].press("Enter")
    expect(olga["#add-name"]).to_have_value("")
    olga.press("Start the tournament")
    expect(ada["#me-in"]).to_contain_text("Sit at table 1")
    expect(ada["#my-news"]).to_contain_text("Gran")
    # Once the call has come that any other page would show.
    ada.page.wait_for_function("() => window.wasCalled")
    expect(ada["#table-call"]).to_be_hidden()
    ada.page.get_by_role("link", name="Open the score pad").click()
    expect(ada.live()["#pad-keys"]).to_be_visible()

    olga["#tables a"].click()
    expect(olga.live()["#pad-keys"]).to_be_visible()
    olga.page.go_back()
    connected(olga).press("Manage")
    olga["#stuck"].select_option(index=1)
    olga["#stuck-row button"].click()
    olga["#confirm-yes"].click()
    olga.press("Start round 2 now")
    expect(olga["#confirm-note"]).to_contain_text("round 1 can’t be corrected")
    olga["#confirm-yes"].click()
    expect(olga["#stage"]).to_have_text("Round 2 of 3")


@pytest.mark.parametrize("table_size", [2, 4, 6])
def test_thirty_players_fit_a_television(laptop, visitor, table_size):
    title = "The Featherstonehaugh Family Reunion and Midwinter Dice Cup"
    event = Tournament.made(laptop, name=title, kind="pad", table_size=table_size)
    for number in range(30):
        event.do("add", name=f"Player number {number}")
    screen = connected(visitor(laptop, TELEVISION).go(event.path))
    assert screen.page.evaluate(OVERFLOWING) == []
    event.do("start")
    expect(screen["#tables .name"]).to_have_count(30)
    expect(screen["#tables .avatar, #standings .avatar"]).to_have_count(60)
    assert screen.page.evaluate(OVERFLOWING) == []
    event.do("finish")
    expect(screen["#games a"]).not_to_have_count(0)
    expect(screen[".ways-on"]).to_have_css("opacity", "0")
    expect(screen["#podium"]).to_be_in_viewport(ratio=1)
    assert screen.page.evaluate(OVERFLOWING) == []


def test_a_television_offers_to_join_only_while_someone_is_at_it(laptop, visitor):
    screen = visitor(laptop, TELEVISION)
    screen.page.clock.install()
    offers = connected(screen.go(Tournament.made(laptop).path))[".parts-to-play"]
    expect(offers).to_have_css("opacity", "0")
    screen.page.mouse.move(100, 100)
    expect(offers).to_have_css("opacity", "1")
    screen.page.clock.fast_forward(21_000)
    expect(offers).to_have_css("opacity", "0")
    screen.give_name("Ada")
    screen.page.clock.fast_forward(21_000)
    expect(offers).to_have_css("opacity", "1")


def test_a_television_pages_through_256_players_by_itself(laptop, visitor):
    event = Tournament.made(laptop, kind="pad")
    for number in range(256):
        event.do("add", name=f"Player {number}")
    event.do("start")
    screen = visitor(laptop, TELEVISION)
    screen.page.clock.install()
    connected(screen.go(event.path))
    in_view = """selector => [...document.querySelectorAll(selector)].filter((name) => {
      const [box, list] = [name, name.closest(".paged")].map((e) => e.getBoundingClientRect());
      return box.top >= list.top - 1 && box.bottom <= list.bottom + 1;
    }).map((name) => name.textContent)"""
    seen = {"#tables .name": set(), "#standings .name": set()}
    for _ in range(10):
        for selector, names in seen.items():
            names.update(screen.page.evaluate(in_view, selector))
        screen.page.clock.fast_forward(8000)
    assert [len(names) for names in seen.values()] == [256, 256]
