"""A page that breaks the policy says so in the console, which fails any browser test."""

from playwright.sync_api import expect

from tests.support.waiting import until


def test_markup_that_got_into_a_page_could_run_no_script(laptop, visitor):
    ada = visitor(laptop).go("/rules")
    markup = '<button id="planted" onclick="window.ran = true">Press</button>'
    ada.page.evaluate("html => document.body.insertAdjacentHTML('afterbegin', html)", markup)
    ada["#planted"].click()
    assert ada.page.evaluate("window.ran") is None
    until(lambda: ada.page.title() and ada.errors)
    assert "Content Security Policy" in ada.errors.pop()


def test_the_apis_own_page_works(laptop, visitor):
    ada = visitor(laptop).go("/api/docs")
    ada[".opblock-get .opblock-summary-control"].first.click()
    ada.press("Try it out")
    ada.press("Execute")
    expect(ada[".live-responses-table tbody .response-col_status"]).to_have_text("200")


def test_the_admin_works(laptop, visitor):
    ada = visitor(laptop).go("/accounts/signup")
    ada["[name=username]"].fill("Overseer")
    for field in ada["[type=password]"].all():
        field.fill("six dice, no nerve")
    with ada.page.expect_navigation():
        ada["[name=username]"].press("Enter")
    promote = "UPDATE accounts_player SET is_staff = 1, is_superuser = 1 WHERE username = ?"
    laptop.backstage.sql(promote, "Overseer")
    ada.go("/admin/")
    for link in [a.get_attribute("href") for a in ada["#content-main th a"].all()]:
        ada.go(link)
    ada.go("/admin/accounts/player/?q=Overseer")
    ada["#action-toggle"].check()
    expect(ada[".action-counter"]).to_contain_text("1 of 1")
    ada["#result_list tbody th a"].click()
    ada.page.wait_for_url("**/change/**")
