"""The page's clock is stopped, so that 200 ms is 200 ms however busy the machine is."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.visitor import PHONE

NOTE_COMMANDS = """() => {
  window.sent = [];
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    const { type, id } = JSON.parse(text);
    if (id) sent.push(type);
    send.call(this, text);
  };
}"""


class Finger:
    def __init__(self, visitor):
        self.page = visitor.page
        self.page.clock.install()
        self.page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=60))
        self.page.reload()
        visitor.live().page.evaluate(NOTE_COMMANDS)

    def tap(self, control):
        self.page.clock.run_for(600)
        control.hover(trial=True)  # waits until it can be reached
        box = control.bounding_box()
        self.spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.touchscreen.tap(*self.spot)

    def again(self, after=200):
        self.page.clock.run_for(after)
        self.page.touchscreen.tap(self.spot[0] + 5, self.spot[1] - 5)

    def is_over(self, control):
        box, (x, y) = control.bounding_box(), self.spot
        return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]

    @property
    def commands(self):
        """Those sent since this was last asked."""
        return self.page.evaluate("sent.splice(0)")


def test_in_the_waiting_room_by_finger_and_by_key(laptop, visitor):
    ada = visitor(laptop, PHONE)
    code = ada.open_table("Ada")
    for name in ("Ben", "Cleo", "Dev", "Eve", "Finn", "Gus"):
        laptop.guest(name).join(code).do("sit")
    assert laptop.watch(code).until(lambda table: table["seats"][0]["seed"])
    finger, names, remove = Finger(ada), ada["#room-seats .name"], ada["#room-seats .button"].first

    finger.tap(remove)
    expect(names).to_have_count(6)
    assert finger.is_over(remove)
    for _ in range(4):
        finger.again()
    assert finger.commands == ["remove"]
    finger.again(after=600)
    expect(names).to_have_text(["Ada", "Dev", "Eve", "Finn", "Gus"])
    assert finger.commands == ["remove"]

    remove.focus()
    ada.page.keyboard.press("Enter")
    expect(names).to_have_count(4)
    expect(remove).to_be_focused()
    ada.page.keyboard.down("Enter")
    ada.page.clock.run_for(600)
    ada.page.keyboard.down("Enter")  # held, so that it repeats
    ada.page.keyboard.up("Enter")
    assert finger.commands == ["remove"]

    finger.tap(ada["#open-menu"])
    sound = ada["#sound"].is_checked()
    finger.tap(ada["label:has(#sound)"])
    finger.again()
    assert ada["#sound"].is_checked() != sound
    ada.page.keyboard.press("Escape")

    # A dialog opens under the finger, and its backdrop would close it.
    finger.tap(ada[".bar [data-open=chat]"])
    finger.again()
    expect(ada["#panel"]).to_be_visible()
    ada["#people-title"].click()
    finger.tap(ada["#people-list .danger"].last)
    finger.again()
    expect(ada["#confirm"]).to_contain_text("lose their seat")
    assert finger.commands == []


def test_in_play_and_at_the_winning_bank(laptop, game, stage):
    ada, ben = game()
    ben.do("chat", text="hello")
    version = stage(ada)
    laptop.backstage.load_dice(ada.code, 6, farkel=False)
    finger = Finger(ada)

    # No time at all passes here: a quick player is never held up.
    finger.tap(ada["#roll"])
    ada.reach(version + 1)
    version = stage(ada, dice="113466")
    laptop.backstage.load_dice(ada.code, 5, farkel=False)
    ada["#dice .die"].first.tap()
    ada["#roll"].tap()
    assert finger.commands == ["roll", "roll"]

    ada.reach(version + 1)[".bar [data-open=chat]"].tap()
    ada["#people-title"].tap()
    finger.tap(ada["#people-list .danger"])
    expect(ada["#people-list .danger"]).to_have_text("Let back")
    finger.again()
    assert finger.commands == ["bar"]
    ada.page.keyboard.press("Escape")

    stage(ada, dice="111246", scores=[9500, 10000], last_round=[0])
    ada.page.keyboard.press("a")
    finger.tap(ada["#bank"])
    expect(ada["#verdict"]).to_have_text("You win!")
    lobby = ada["#result"].get_by_role("link", name="Other games")
    assert finger.is_over(lobby)
    lobby.evaluate("a => a.onclick = () => !sent.push('lobby')")
    finger.again()
    assert finger.commands == ["bank"]


def test_what_comes_late_or_on_the_next_page_is_guarded_too(laptop, visitor):
    ada, held = visitor(laptop, PHONE), []

    def slow_to_approve(page_end):
        server = page_end.connect_to_server()
        page_end.on_message(
            lambda text: held.append((server, text)) if "approve" in text else server.send(text)
        )

    ada.context.route_web_socket("**/ws/**", slow_to_approve)
    ben = laptop.guest("Ben").join(ada.open_table("Ada"))
    ben.do("sit")
    ada.press("Start the game")
    ben.until(lambda table: table["turn"])
    for name in ("Cleo", "Dev"):
        laptop.guest(name).join(ben.code).do("ask_to_join")
    finger = Finger(ada)

    expect(ada["#question"]).to_contain_text("Cleo")
    finger.tap(ada["#question .primary"])
    ada.page.clock.run_for(1000)
    server, text = held.pop()
    server.send(text)
    expect(ada["#question"]).to_contain_text("Dev")
    finger.again()
    assert held == []

    # The same link is in the same place on the next page.
    finger.tap(ada[".bar .brand"])
    ada.page.wait_for_url(laptop.url("/"))
    assert finger.is_over(ada[".brand"])
    ada[".brand"].evaluate("a => a.onclick = () => !(window.followed = true)")
    finger.again()
    assert ada.page.evaluate("window.followed") is None
    finger.again(after=600)
    assert ada.page.evaluate("window.followed")


def test_a_prompt_takes_no_tap_as_it_appears(laptop, visitor):
    ada = visitor(laptop, PHONE, reduced_motion="reduce")
    ada.open_table("Ada")
    reachable = """(prompt) => {
      prompt.hidden = false;
      const { x, y, width, height } = prompt.getBoundingClientRect();
      return prompt.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    assert not ada["#to-table"].evaluate(reachable)
    ada["#to-table-ok"].hover(trial=True)
    assert ada["#to-table"].evaluate(reachable)
