import pytest
from playwright.sync_api import expect

from tests.support.site import Site
from tests.support.visitor import LAN_NAME, PHONE

MARKUP = "<img src=x onerror=a()>"


def test_friends_join_by_code_and_the_host_removes_one_and_hands_over(laptop, visitor):
    ada, ben = visitor(laptop), visitor(laptop, PHONE)
    code = ada.open_table(MARKUP)
    expect(ada["#reach"]).to_contain_text("works only on this computer")
    expect(ada["#start"]).to_be_disabled()
    ben.go("/").page.get_by_label("Join by code").fill(f" {code[:4].lower()} {code[4:]}")
    ben.press("Join")
    ben.live().page.get_by_label("Your name").fill(MARKUP)
    ben.page.get_by_role("button", name="Sit down").dblclick()
    expect(ada["#room-seats .name"]).to_have_text([MARKUP, f"{MARKUP} (2)"])

    expect(ben.live()["#players + #invite"]).to_be_visible()
    ada.press("Remove")
    expect(ben[".toast"]).to_contain_text("no longer have a seat")
    ben.press("Sit down")
    expect(ada["#room-seats li"]).to_have_count(2)
    ada.press("Give up my seat")
    ben.press("Add a bot")
    ben.press("Start the game")
    expect(ada["#seats .name"]).to_have_text([f"{MARKUP} (2)", "Steady Bot"])
    ada.page.set_viewport_size(PHONE["viewport"])
    assert ada["#seats .name"].last.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_a_phone_shows_start_without_scrolling_and_invites_only_while_there_is_room(
    laptop, visitor
):
    ada = visitor(laptop, PHONE)
    code = ada.open_table("Ada")
    expect(ada["#start"]).to_be_in_viewport(ratio=1)
    expect(ada["#qr"]).to_be_in_viewport(ratio=1)
    for name in "BCDEFGH":
        laptop.guest(name).join(code).do("sit")
    expect(ada["#invite"]).to_be_hidden()
    expect(ada["#start"]).to_be_in_viewport(ratio=1)


def test_a_plain_http_page_on_a_network_copies_its_link_and_plays(tmp_path, visitor):
    with Site(tmp_path, FARKEL_PUBLIC_URL=f"http://{LAN_NAME}") as site:
        ada = visitor(site, PHONE, url=site.url().replace("127.0.0.1", LAN_NAME))
        code = ada.open_table("Ada")
        assert ada.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
        ada.press("Copy link")
        ada[".bar [data-open=chat]"].click()
        ada["#chat-text"].press("ControlOrMeta+V")
        expect(ada["#chat-text"]).to_have_value(f"http://{LAN_NAME}/t/{code}")
        assert site.watch(code).until(lambda table: table["seats"][0]["seed"])
        ada.page.close()
        # Browsers say this of every plain-http page that sends the header.
        ada.errors[:] = [e for e in ada.errors if "Cross-Origin-Opener-Policy" not in e]


def test_a_device_whose_seat_is_at_the_rematch_on_another_is_led_there_and_told(laptop, visitor):
    ada, cleo = laptop.seated("Ada", "Cleo")
    phone = visitor(laptop, PHONE).sit(ada.code, "Ben")
    ada.until(lambda table: len(table["seats"]) == 3).do("start")
    new_phone = laptop.guest("Ben").join(ada.code)
    ada.do("approve", request=new_phone.do("claim", seat_id=ada.table["seats"][2]["id"]))
    ada.do("end")
    new_phone.do("rematch")
    phone["#follow-rematch"].click()
    expect(phone["#room-seats .name"]).to_have_text(["Ben"])
    phone.press("Sit down")
    expect(phone.page.get_by_text("Your seat is on another device")).to_be_visible()
    assert phone.code == cleo.until(lambda table: table["rematch"]).table["rematch"]


@pytest.mark.parametrize(
    ("answer", "awaited"), [("Yes", ["Cleo"]), ("Someone new", ["Ben", "Cleo"])]
)
def test_a_player_says_whether_a_namesake_is_the_same_person(laptop, visitor, answer, awaited):
    ben, _ = laptop.seated("Ben", "Cleo")
    ada = visitor(laptop, PHONE).sit(ben.code, "Ada")
    ben.do("start")
    ben.do("end")
    ada.press("Rematch")
    expect(ada["#waiting-room"]).to_be_visible()
    asker = visitor(laptop).go(f"/t/{ben.code}/knock")
    asker.page.get_by_label("Your name").fill("Ben")
    asker.press("Ask them")
    expect(ada["#question"]).to_contain_text("who has played here?")
    ada.press(answer)
    asker.press("Sit down")
    expect(ada["#room-seats .name"]).to_have_count(2)
    assert laptop.table(ada.code)["awaited"] == awaited
