from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.test_notifications import SET_VISIBILITY


def test_chat_is_text_and_can_be_muted_and_barred(game):
    ada, ben = game()
    ben.do("chat", text="<b>hello</b>")
    expect(ada[".bar .unread"]).to_be_visible()
    ada.page.reload()
    ada[".bar [data-open=chat]"].click()
    expect(ada["#messages li"]).to_have_text(["Ben<b>hello</b>"])

    ada["#chat-text"].fill("x" * 301)
    ada.press("Send")
    expect(ada[".toast"]).to_contain_text("at most 300 characters")
    expect(ada["#chat-text"]).to_have_value("x" * 301)
    ada["#panel [aria-label=Applause]"].click()
    assert ben.next("chat", name="Ada")["text"] == "👏"

    ada["#people-title"].click()
    ada.press("Mute")
    expect(ada["#messages li"]).to_have_text(["Ada👏"])
    ada.press("Bar")
    assert ben.until(lambda table: table["barred"]).refusal("chat", text="hey") == "barred"


def test_the_countdown_is_right_on_a_device_whose_clock_is_five_minutes_off(game):
    ada, _ = game(decision_seconds=120)
    ada.page.clock.set_system_time(datetime.now().astimezone() + timedelta(minutes=5))
    ada.page.reload()
    shown = int(ada.live()["#clock"].inner_text())
    assert 60 < shown <= 120
    expect(ada["#clock"]).not_to_have_text(str(shown))


def test_whoever_returns_sees_what_was_played_and_takes_the_seat_back(laptop, game, stage):
    ada, ben = game(decision_seconds=300)
    stage(ada)
    laptop.backstage.sql("UPDATE games_seat SET timeouts = 1 WHERE table_id = ?", ada.code)
    laptop.backstage.wait(ada.code, 300)
    expect(ada["#played-for-you"]).to_contain_text("A stand-in played for you and")
    expect(ada["#seats .seat"].first).to_contain_text("away")
    ada.press("OK")
    ada.press("I’m back")
    expect(ada["#seats .seat"].first).not_to_contain_text("away")
    assert {event.get("by") for event in ben.reach(ada.version).events[1:]} == {"stand_in"}


def test_an_idle_player_can_be_nudged(laptop, game, stage):
    ada, ben = game()
    stage(ada, seat=1)
    expect(ada["#nudge"]).to_be_hidden()
    laptop.backstage.wait(ada.code, 120)
    ada.press("Nudge")
    expect(ada["#clock"]).to_be_visible()
    assert ben.until(lambda table: table["turn"]["nudged"]).table["turn"]["seconds_left"] == 20


def test_my_turn_in_a_hidden_tab_changes_the_title_and_notifies_if_allowed(game, stage):
    ada, _ = game()
    stage(ada, seat=1)
    ada.page.evaluate("""() => {
        Object.defineProperty(document, 'hidden', {get: () => true});
        window.notified = [];
        window.Notification = class {
            static requestPermission() {}
            constructor(title) { notified.push(title); }
            close() {}
        };
    }""")
    stage(ada, seat=0)
    assert ("Your turn" in ada.page.title(), ada.page.evaluate("notified")) == (True, [])
    stage(ada, seat=1)
    assert "Your turn" not in ada.page.title()
    ada["#open-menu"].click()
    ada["#alerts"].check()
    stage(ada, seat=0)
    assert ada.page.evaluate("notified") == ["Your turn"]


def test_a_new_message_leaves_the_older_ones_and_their_reader_in_place(game):
    ada, ben = game()
    ada[".bar [data-open=chat]"].click()
    for _ in range(3):
        ben.do("chat", text="rattle " * 42)
    expect(ada["#messages li"]).to_have_count(3)
    first = ada["#messages li"].first.element_handle()
    scroller = ada["#chat-scroll"]
    assert scroller.evaluate("e => { const was = e.scrollTop; e.scrollTop = 0; return was }") > 0
    ben.do("chat", text="Your go")
    expect(ada["#messages li"].last).to_contain_text("Your go")
    assert first.evaluate("line => line.isConnected")
    assert scroller.evaluate("e => e.scrollTop") == 0


def test_a_toast_outlasts_the_dialog_that_it_came_over(game):
    ada, ben = game()
    ada["#open-menu"].click()
    ada.page.evaluate(SET_VISIBILITY, "hidden")  # which stops a toast's time from running
    ben.do("chat", text="Your go")
    expect(ada["#menu .toast"]).to_be_visible()
    ada["#menu [data-close]"].click()
    expect(ada["body > .on-top .toast"]).to_be_visible()
