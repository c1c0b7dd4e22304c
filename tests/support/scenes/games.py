"""Games from the waiting room to the result, with two players and with eight."""

from playwright.sync_api import expect

from tests.support.accounts import Member
from tests.support.client import play_out
from tests.support.scenes.pages import borrow_session

LONG_NAMES = ["W" * 24, "Maximiliana Featherstone", "عبد الرحمن", "さくら", "Ada", "👩🏽‍🚀 Kim"]


def a_game_for_two(tour):
    site, phone = tour.site, tour.phone
    code = phone.open_table("Ada")
    tour.take("waiting-alone")
    tour.newcomer.visit(code)
    tour.take("invited", visitor=tour.newcomer)
    ben = site.guest("Ben").join(code)
    ben.do("sit")
    phone["#room-seats .own-look"].click()
    tour.shows("#look :disabled")
    tour.take("look")
    phone.press("Save")
    site.fix_dice(code, browsers=[0])
    phone["#start"].click()
    tour.shows("#play")
    tour.stage(code, seat=0)
    tour.take("first-roll")
    tour.stage(code, seat=0, dice="512314")
    phone["#dice .die"].nth(1).click()
    tour.shows("#caption", "One 1")
    tour.take("picking")
    site.backstage.load_dice(code, 5, farkel=True)
    with tour.holding("Farkel"):
        phone["#roll"].click()
    tour.shows("#headline", "Ben")
    tour.take("after-farkel")
    tour.stage(code, seat=0, dice="55", tray=["444", "1"], scores=[6200, 8450])
    phone[".shortcut"].first.click()
    tour.take("all-kept")
    site.backstage.load_dice(code, 6, farkel=False)
    with tour.holding("Hot dice"):
        phone["#roll"].click()
    with tour.holding("Last round"):
        ben.reach(tour.stage(code, seat=1, dice="111246", scores=[9500, 9350])).move()
    tour.stage(code, seat=0, dice="1524", tray=["11"], last_round=[0])
    phone[".shortcut"].first.click()
    ben.do("chat", text="No pressure 😄")
    for tab in ("chat", "sheet", "scoring"):
        phone[f".bar [data-open={tab}]"].click()
        tour.take(tab)
        phone.page.keyboard.press("Escape")
    tour.take("must-pass")
    tour.newcomer.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    tour.newcomer.page.reload()
    tour.shows("#connection", "Reconnecting", visitor=tour.newcomer)
    tour.take("reconnecting", visitor=tour.newcomer)
    tour.newcomer.page.close()
    phone["#open-menu"].click()
    tour.take("menu")
    phone["#resign button"].click()
    tour.take("confirm")
    phone.press("Cancel")
    phone.page.keyboard.press("?")
    tour.shows("#keys")
    tour.take("keys")
    phone.page.keyboard.press("Escape")
    tour.stage(code, seat=0, dice="111246", last_round=[0])
    phone[".shortcut"].first.click()
    phone["#bank"].click()
    ben.until(lambda table: table["status"] == "finished").do("rematch")
    tour.shows("#rematch-note", "Ben")
    tour.take("result")


def a_full_table(tour):
    site, phone = tour.site, tour.phone
    tour.phone.go("/new?public")
    phone.give_name("Ada")
    phone.press("Open the table")
    code = phone.live().code
    guests = [site.guest(name).join(code) for name in LONG_NAMES]
    for guest in guests:
        guest.do("sit")
    phone["#add-bot"].click()
    tour.shows("#seat-count", "8 of 8")
    tour.take("waiting-full")
    site.fix_dice(code, browsers=[0])
    phone["#start"].click()
    tour.shows("#play")
    guests[2].close()
    guests[3].do("resign")
    long_turn = ["111", "5", "15", "444", "551", "1"]
    tour.stage(code, seat=1, dice="25521", tray=long_turn, scores=[10350, 7200, 550, 0, 900, 4000])
    tour.take("eight-players")
    tour.stage(code, seat=0, dice="115551", scores=[9950])
    phone[".shortcut"].first.click()
    tour.shows("#caption", "Three 1s + three 5s")
    tour.take("eight-my-turn")
    tour.stage(code, seat=0, scores=[2500])
    site.backstage.sql("UPDATE games_seat SET timeouts = 1 WHERE table_id = ?", code)
    site.backstage.wait(code, 60)
    tour.shows("#played-for-you")
    tour.take("away")
    tour.newcomer.go("/watch").live()
    tour.take("watch", visitor=tour.newcomer)
    phone[".bar [data-open=sheet]"].click()
    expect(phone["#sheet td:not(:empty)"].last).to_be_in_viewport(ratio=0.9)
    tour.take("eight-sheet")
    site.guest("Cleo").open_table(public=True, preset="tavern")
    site.guest("Dev").lobby().do("queue", players=4)
    tour.phone.go("/")
    tour.shows("#who-waits", "Dev")
    tour.take("lobby")
    phone.press("Play now")
    tour.shows("#searching")
    tour.take("searching")
    phone.press("Cancel")
    tour.shows("#play-now")
    tour.phone.go(f"/t/{code}")
    phone.live().press("I’m back")
    expect(phone["#come-back"]).to_be_hidden()
    tour.stage(code, seat=0, dice="111246", scores=[9950, 10350], last_round=[0])
    phone[".shortcut"].first.click()
    phone["#bank"].click()
    tour.shows("#result")
    tour.take("eight-result")
    # A staged game cannot be replayed.
    played = play_out(site.started(*LONG_NAMES, "Ben", "Cleo", rules={"target": 2500}))
    phone.go(f"/t/{played['code']}/review")
    tour.shows("#habit")
    tour.take("eight-review")
    for part in ("Replay", "Errors", "Scores", "Dice"):
        phone.open_part(part)
        tour.take(f"eight-{part.lower()}")


def a_table_of_namesakes(tour):
    site, phone = tour.site, tour.phone
    borrow_session(phone, member := Member(site).sign_up("Wide"))
    rename = "UPDATE accounts_player SET name = ? WHERE username = ?"
    site.backstage.sql(rename, LONG_NAMES[0], member.name)
    tour.stop_at("/", "long-name-home")
    tour.stop_at("/new", "long-name-new")
    phone.press("Open the table")
    code = phone.live().code
    guests = [site.guest("Steady Eddie").join(code) for _ in range(7)]
    for guest in guests:
        guest.do("sit")
    tour.shows("#seat-count", "8 of 8")
    phone["#start"].click()
    tour.shows("#play")
    tour.stage(code, seat=0, dice="115551")
    tour.take("namesakes")
    guests[0].do("resign")
    phone[".bar [data-open=sheet]"].click()
    tour.shows("#sheet", "Steady Eddie (7)")
    tour.take("namesakes-sheet")


def a_wait_for_a_match(tour):
    site, phone = tour.site, tour.phone
    phone.go("/")["#players"].select_option("3")
    phone.play_now("A" * 25)
    tour.shows("#first-name .problem")
    tour.take("name-refused")
    phone.give_name("Ada")
    phone.press("Find a game")
    tour.shows("#searching")
    tour.stop_at("/you", "guest")
    tour.stop_at("/leaderboard", "still-queued")
    phone.go("/")
    tour.shows("#searching")
    tour.fix_computers_dice()
    # It is offered only after a quarter of a minute.
    phone["#bot-meanwhile"].dispatch_event("click")
    expect(phone["#table"]).to_have_attribute("data-status", "playing")
    for name in LONG_NAMES[:2]:
        site.guest(name).lobby().do("queue", players=3)
    tour.shows("#incoming-call", "Your match is ready")
    tour.take("match-found")
    phone["#incoming-call .primary"].click()
    tour.shows("#room-title", "You have a match")
    tour.take("match")
    # As a watcher sees it, since a player is soon sent back to the queue.
    site.backstage.wait(tour.newcomer.visit(phone.code).code, 20)
    tour.shows("#verdict", "Called off", visitor=tour.newcomer)
    tour.take("called-off", visitor=tour.newcomer)
