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

    ben.live()
    ada.press("Remove")
    expect(ben[".toast"]).to_contain_text("no longer have a seat")
    ben.press("Sit down")
    expect(ada["#room-seats li"]).to_have_count(2)
    ada.press("Give up my seat")
    ben.press("Add a bot")
    ben.press("Start the game")
    expect(ada["#seats .name"]).to_have_text([f"{MARKUP} (2)", "Steady Bot"])
    expect(ada["#seats .seat"].last).to_contain_text("bot")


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
