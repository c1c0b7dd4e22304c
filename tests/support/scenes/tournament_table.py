"""A tournament as the rest of the site shows it: its tables, its calls and its listings."""

from tests.support.pad import Keeper
from tests.support.tournament_table import Evening, stay_away

NAME = "The Wednesday Night Farkel Club’s Winter Open"


def a_table_in_a_tournament(tour):
    site, phone, newcomer = tour.site, tour.phone, tour.newcomer
    evening = Evening(site, "Ben", "Cleo", name=NAME, public=True).enter(phone)
    tour.stop_at("/", "own")
    newcomer.go("/")
    tour.take("listed", visitor=newcomer)
    phone.go("/rules")
    code = evening.seat_round()["Ada"]
    site.backstage.wait(code, -600)
    tour.shows("#table-call", "go to table 1")
    tour.take("call")
    phone.press("Go there")
    tour.shows("#room-countdown", "Starts in")
    tour.take("waiting")
    ben, _ = (guest.join(code) for guest in evening.others)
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
    evening.do("finish")
    phone.context.clear_cookies()


def a_score_pad_in_a_tournament(tour):
    phone = tour.phone
    phone.start_with("Ada", "Play with friends")
    evening = Evening(tour.site, "Ben", "Cleo", organiser=phone, kind="pad")
    pad = Keeper(phone.visit(evening.seat_round()["Ben"]))
    tour.take("organiser")
    pad.play([500], [300])
    tour.shows("#standings-in", "in ")
    phone.press("Stay here")
    tour.take("result")
    evening.do("finish")
    phone.context.clear_cookies()


SCENES = (a_table_in_a_tournament, a_score_pad_in_a_tournament)
