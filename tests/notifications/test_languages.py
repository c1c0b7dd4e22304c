"""A player's own choice of language comes before the one that their browser had."""

import pytest
from django.utils import translation

from farkelsite.accounts.models import Player
from games.models import JobLane, MailSubscription
from tests.notifications.conftest import HOUR, browser_of, over_days
from tests.support.accounts import PASSWORD
from tests.support.direct import run_jobs

pytestmark = pytest.mark.parametrize(("chosen", "expected"), [("", "de"), ("fr", "fr")])


@pytest.fixture(autouse=True)
def _every_message_names_its_language(monkeypatch):
    monkeypatch.setattr(translation._trans, "gettext", lambda _: translation.get_language())


@pytest.fixture
def dora(db, settings):
    settings.MAIL_IS_SET_UP = True
    return Player.objects.create_user("Dora", PASSWORD, email="dora@example.org")


@pytest.fixture
def german_browser(dora):
    browser = browser_of(dora)
    browser.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    return browser


def choose(player, language):
    Player.objects.filter(pk=player.pk).update(language=language)


def test_a_push(clock, dora, abc, german_browser, subscribe, chosen, expected):
    phone = subscribe(german_browser)
    choose(dora, chosen)
    over_days(dora, abc[0])
    run_jobs(JobLane.PUSH)
    assert phone.news() == [expected]


def test_each_mail(clock, dora, abc, german_browser, mailoutbox, chosen, expected):
    german_browser.post("/accounts/reset", {"email": dora.email})
    german_browser.post("/notifications/mail")
    choose(dora, chosen)
    run_jobs(JobLane.MAIL)
    MailSubscription.objects.update(confirmed=True)
    over_days(dora, abc[0])
    clock.run_for(HOUR)
    run_jobs(JobLane.MAIL)
    assert [mail.subject for mail in mailoutbox] == [expected] * 3
