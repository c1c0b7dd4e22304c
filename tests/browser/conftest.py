import pytest
from playwright.sync_api import sync_playwright

from tests.support.visitor import DESKTOP, Visitor, launch_chromium


# Not for the whole run: while Playwright's event loop is up, the ORM refuses to work.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def visitor(chromium):
    """Makes visitors, each with their own cookies. Any error in their consoles fails the test."""
    visitors = []

    def make(site, device=DESKTOP, via=0, url=None, **options):
        context = chromium.new_context(**device, **options)
        visitors.append(Visitor(context, url or site.url(via=via)))
        return visitors[-1]

    yield make
    errors = [error for each in visitors for error in each.errors]
    for each in visitors:
        each.context.close()
    assert errors == []
