"""Choosing, saving, reading and printing house rules."""

from tests.support.accounts import Member
from tests.support.rule_links import EVERY_RULE, LOSING
from tests.support.scenes.pages import borrow_session


def a_family_with_its_own_rules(tour):
    phone = tour.phone
    phone.go("/new")["#house-rules > summary"].click()
    phone[".site-footer"].scroll_into_view_if_needed()
    tour.take("house-rules")
    phone.go(f"/new?{EVERY_RULE}&ending=rounds")
    for summary in phone[".rule-group > summary"].all():
        summary.click()
    tour.take("every-question")
    phone.go(f"/new?{LOSING}&rounds=99")["#rules-banking > summary"].click()
    tour.shows("#losing")
    tour.take("losing-and-mistyped")

    borrow_session(phone, Member(tour.site).sign_up("Gran"))
    phone.go("/new?full_house=1500&piggyback=yes")["#saving > summary"].click()
    for name in ("W" * 24, "قواعد جدتي", "Sundays"):
        phone["#set-name"].fill(name)
        phone["#set-name"].press("Enter")
        tour.shows("#saved-choices [aria-pressed=true]", name)
    tour.take("saved-rules")
    phone["#saved-list button"].last.click()
    tour.shows("#set-question", "Sundays")
    tour.take("delete-saved-rules")

    tour.stop_at(f"/rules?{EVERY_RULE}&dice_count=5&ending=exact", "every-rule")
    tour.stop_at(f"/rules?{LOSING}&ending=never", "losing-rules")
    tour.stop_at(f"/rules/sheet?{EVERY_RULE}", "blank-sheet")
