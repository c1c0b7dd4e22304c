import re
from concurrent.futures import ThreadPoolExecutor

from tests.support.accounts import Member

MOVES = ("roll1", "roll5", "roll15", "bank15")


def test_answers_that_arrive_together_count_once(site):
    member = Member(site).sign_up("Ada")
    [action] = re.findall(r'action="(/practice/\d+)"', member.request("GET", "/practice").text)
    with ThreadPoolExecutor(4) as devices:
        replies = devices.map(lambda move: member.post(action, move=move, answered_before=0), MOVES)
    repeats = sorted("repeat" in reply.headers["Location"] for reply in replies)
    assert repeats == [False, True, True, True]
    assert re.search(r'id="right">[01] of 1<', member.request("GET", "/practice").text)
