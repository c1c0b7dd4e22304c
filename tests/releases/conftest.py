import time

import pytest

from tests.releases import files
from tests.releases.forms import FORMS, back_then
from tests.releases.outside import outside_world
from tests.releases.visits import Visits
from tests.support.services import Redis
from tests.support.site import Site


class Upgraded(Visits):
    """Today's code, running on a release's data."""

    def __init__(self, site, form, answers, launched_at):
        super().__init__(site, answers["people"], answers["codes"])
        self.form, self.answers = form, answers
        # Before any test has played, and while the shortest countdowns still run.
        self.on_opening = {table: self.table(table) for table in self.codes}
        self.seconds_to_open = time.monotonic() - launched_at

    def released(self, table):
        return self.answers["tables"][table]["by_player"]


@pytest.fixture(scope="module")
def own_redis():
    """Sites that shared one would hear each other's news."""
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def old(request, tmp_path_factory):
    """The tests share it, so each changes only tables that no other one plays at."""
    release, form = request.param
    lay_out, made_on = FORMS[form]
    folder = tmp_path_factory.mktemp(form)
    answers = files.answers(release, made_on)
    settings = lay_out(release, folder, request.getfixturevalue) | back_then(answers)
    with outside_world() as outside:
        site = Site(folder, **settings, **outside.settings)
        phone = _find_phone(site, answers, outside.push)
        launched_at = time.monotonic()
        with site:
            upgraded = Upgraded(site, form, answers, launched_at)
            upgraded.phone, upgraded.mails = phone, outside.mail.delivered
            yield upgraded


def _find_phone(site, answers, service):
    """Its push service had another port then."""
    if "phone" not in answers:
        return None
    phone = service.new_phone(bytes.fromhex(answers["phone"]))
    site.backstage.sql("UPDATE games_pushdevice SET endpoint = ?", phone.subscription["endpoint"])
    return phone
