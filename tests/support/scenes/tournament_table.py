"""A tournament as the rest of the site shows it: its tables, its calls and its listings."""

from tests.support.accounts import Member
from tests.support.client import Guest
from tests.support.pad import Keeper
from tests.support.tournament import ONE_TURN, Tournament
from tests.support.tournament_table import RunFromBrowser, seat_round, stay_away

NAME = "The Wednesday Night Farkel Club’s Winter Open"


def a_table_in_a_tournament(tour):
    site, phone, newcomer = tour.site, tour.phone, tour.newcomer
    # Of more than one round, or Ada's resigning would end it whenever she is drawn last.
    settings = {"rules": ONE_TURN | {"rounds": 5}, "decision_seconds": 300}
    event = Tournament.made(site, name=NAME, public=True, **settings).enter("Ben")
    member = Member(site).sign_up("Clementine")
    account = Guest(site, 0, None, member.name, member.new_token())
    event.do("join", account)
    event.join(phone, "Ada")
    tour.stop_at("/", "own")
    newcomer.go("/")
    tour.take("listed", visitor=newcomer)
    phone.go("/rules")
    code = seat_round(event)
    tour.shows("#table-call", "go to table 1")
    tour.take("call")
    phone.press("Go there")
    tour.shows("#room-countdown", "Starts in")
    tour.take("waiting")
    [ben] = event.programs_at(code)
    account.join(code)
    ben.until(lambda table: table["turn"])
    own = next(seat["seat"] for seat in ben.table["seats"] if seat["name"] == "Ada")
    tour.stage(code, seat=own, dice="155234")
    tour.take("turn")
    newcomer.visit(code)
    tour.shows("#chances-note", "as the turn began", visitor=newcomer)
    tour.take("watching", visitor=newcomer)
    stay_away(site, code, "Ada")
    tour.shows("#sitting-out")
    tour.take("sitting-out")
    ben.do("resign")
    tour.shows("#result")
    phone.press("Stay here")
    tour.take("result")
    tour.stop_at(f"/t/{code}/review", "review")
    event.do("finish")
    tour.stop_at(f"/players/{member.name}", "profile")
    phone.context.clear_cookies()


def a_score_pad_in_a_tournament(tour):
    phone = tour.phone
    event = RunFromBrowser(tour.site, phone).enter("Ben", "Cleo")
    pad = Keeper(phone.visit(seat_round(event)))
    tour.take("organiser")
    pad.play([500], [300])
    tour.shows("#standings-in", "in ")
    phone.press("Stay here")
    tour.take("result")
    event.do("finish")
    phone.context.clear_cookies()


SCENES = (a_table_in_a_tournament, a_score_pad_in_a_tournament)
