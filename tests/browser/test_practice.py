from playwright.sync_api import expect

from tests.support.visitor import PHONE


def test_a_newcomer_taps_an_answer_and_neither_a_second_tap_nor_back_counts_it_again(
    laptop, visitor
):
    phone = visitor(laptop, PHONE).go("/practice")
    other_tab = phone.new_tab()
    other_tab.goto(laptop.url("/practice"))
    assert phone.dice() == [1, 2, 2, 6, 5, 3]
    expect(phone["#roll"]).to_contain_text("Pick dice first")
    phone["#roll"].dispatch_event("click")
    phone[".die"].nth(1).click(force=True)
    expect(phone[".die[aria-pressed=true]"]).to_have_count(0)
    for position, label in [(4, "Bank 50"), (0, "Bank 150"), (4, "Bank 100")]:
        phone[".die"].nth(position).tap()
        expect(phone["#bank"]).to_contain_text(label)
    expect(phone["#roll"]).to_have_text("Roll 5 dice 8% farkel risk")
    phone["#roll"].dblclick()
    expect(phone["#verdict h2"]).to_contain_text("That’s the best move")
    phone.page.set_viewport_size({"width": 375, "height": 553})
    expect(phone["#next"]).to_be_in_viewport(ratio=1)
    button, tabs = (phone[part].bounding_box() for part in ("#next", ".site-nav"))
    assert button["y"] + button["height"] <= tabs["y"]

    for key, label in [("a", "Bank 150"), ("5", "Bank 100")]:
        other_tab.keyboard.press(key)
        expect(other_tab.locator("#bank")).to_contain_text(label)
    other_tab.keyboard.press("b")
    expect(other_tab.locator("#comes-back")).to_contain_text("Not counted")
    phone.page.go_back()
    expect(phone["#place"]).to_have_text("Puzzle 2")
    expect(phone["#right"]).to_have_text("1 of 1")
    # Its one keep is picked already.
    expect(phone[".die[aria-pressed=true]"]).to_have_count(1)
