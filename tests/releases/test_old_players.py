"""Players whom the first release could have stored, and for whom later rules are different."""

import uuid

from tests.releases import files
from tests.support.accounts import Member
from tests.support.backstage import Backstage
from tests.support.site import Site
from tests.support.waiting import until

LONG_AGO = "2020-01-01 00:00:00"
RENAME = """
    UPDATE accounts_player SET name = ?, username = ?, name_key = ?, username_key = ? WHERE name = ?
"""
NEW_GUEST = """
    INSERT INTO accounts_player
    (id, name, name_key, created_at, password, email, is_active, is_program, is_staff, is_superuser)
    VALUES (?, 'Regular', 'regular', ?, '!', '', 1, 0, 0, 0)
"""


def test_an_old_guest_is_not_swept_and_names_that_now_fold_alike_both_log_in(tmp_path):
    answers = files.answers(files.FIRST, "sqlite")
    files.unpack(files.FIRST / "sqlite/data", tmp_path / "data")
    sql = Backstage(tmp_path / "data/farkel.sqlite3").sql
    twins = {"Ben": "İpek", "Cleo": "ipek"}
    for was, name in twins.items():
        sql(RENAME, name, name, name.casefold(), name.casefold(), was)
    sql(NEW_GUEST, uuid.uuid4().hex, LONG_AGO)
    sql("INSERT INTO django_session VALUES ('lapsed', '', ?)", LONG_AGO)

    with Site(tmp_path) as site:
        lapsed = "SELECT 1 FROM django_session WHERE session_key = 'lapsed'"
        until(lambda: not sql(lapsed), "the sweep")
        assert sql("SELECT 1 FROM accounts_player WHERE name = 'Regular'")
        for was, name in twins.items():
            browser = Member(site)
            browser.post("/accounts/login", username=name, password=answers["password"])
            assert browser.socket().player == answers["people"][was]["id"]
