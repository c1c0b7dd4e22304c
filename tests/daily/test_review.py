from tests.daily.playing import DAY, browser_of, finish
from tests.web.test_review import analysis


def offered(browser, table):
    page = browser.get(f"/t/{table.code}/review").text
    parts = ("sealed", "check-dice", "share-result", "rematch-call")
    return {part for part in parts if f'id="{part}"' in page}


def test_the_dice_check_and_share_wait_for_the_date_to_end_and_there_is_no_rematch(clock, abc):
    table, browser = finish(abc[0]), browser_of(abc[0])
    assert offered(browser, table) == {"sealed"}
    assert analysis(browser, table).json()["seats"][0]["habit"].endswith(" points.")
    at_the_table = browser.get(f"/t/{table.code}").text
    assert 'id="result" class="room result" hidden' in at_the_table, "no rematch and no Share"
    clock.run_for(DAY + 1)
    assert offered(browser, table) == {"check-dice", "share-result"}
