import re
from uuid import UUID

import pytest
from django.urls import reverse

from farkelsite.accounts.looks import BOT_AVATAR, Avatar, Colour, Look
from farkelsite.accounts.models import Player
from games.players import account_changes, looks
from games.players.export import data_of
from games.tables.commands.choose_look import ChooseLook
from tests.support.accounts import accounts
from tests.support.direct import Direct, guests, run_jobs, tables
from tests.support.site import ROOT


def chosen_by(player):
    player.refresh_from_db()
    return (player.colour, player.avatar)


def test_the_stylesheet_and_the_picture_have_every_colour_and_avatar_in_step():
    styles = (ROOT / "static/css/site/avatars.css").read_text()
    picture = (ROOT / "static/img/avatars.svg").read_text()
    rows = list(enumerate([*Avatar.values, BOT_AVATAR]))
    assert re.findall(r'data-colour="(\w+)"', styles) == Colour.values
    assert re.findall(r'="(\w+)"] {\s+--row: (\d+)', styles) == [(a, str(n)) for n, a in rows]
    assert re.findall(r'id="(\w+)" \S+\(0 (\d+)', picture) == [(a, str(32 * n)) for n, a in rows]


def test_players_who_have_not_chosen_differ_and_each_stays_the_same():
    ids = [UUID(int=number) for number in range(100)]
    usual = [Player(pk=each).look for each in ids]
    assert {look.colour for look in usual} == set(Colour.values) - {"grey"}
    assert usual == [Player(pk=each, name="Renamed").look for each in ids]
    assert Player(colour="grey").look.colour == "grey"


def test_its_page_changes_a_look_at_unfinished_tables_where_the_colour_is_free(client, abc):
    ada, _, dev = abc
    free, taken, over = (Direct.seated(dev, ada).start() for _ in range(3))
    taken.do(ada, "choose_look", colour="teal")
    for table in (free, taken, over):
        table.do(dev, "choose_look", avatar="cat")
    over.do(dev, "end")
    client.force_login(dev)
    page = client.post(reverse("choose_look"), {"colour": "teal", "avatar": "pig"}, follow=True)
    run_jobs()
    assert 'data-colour="teal" data-avatar="pig"' in page.content.decode()
    seats = [table.state.seats[0] for table in (free, taken, over)]
    shown = [(seat.colour, seat.avatar) for seat in seats]
    assert shown == [("teal", "pig"), ("orange", "pig"), ("orange", "cat")]


@pytest.mark.parametrize("sent", [{}, {"colour": "teal", "avatar": BOT_AVATAR}])
def test_only_what_is_on_offer_can_be_chosen(client, db, sent):
    [dev] = accounts("Dev")
    client.force_login(dev)
    assert "Choose one of these" in client.post(reverse("choose_look"), sent).content.decode()
    assert chosen_by(dev) == ("", "")


def test_what_is_chosen_for_an_extra_or_a_borrowed_seat_is_not_the_devices_own(abc):
    ada, ben, lender = abc
    table = Direct.seated(ada, ben)
    table.do(ada, "add_local", name="Kid")
    own, borrowed, extra = (seat.pk for seat in table.state.seats)
    table.do(ada, "approve", request=table.do(lender, "claim", seat_id=borrowed))
    for player, seat_id, look in (
        (ada, own, {"avatar": "pig"}),
        (ada, extra, {"colour": "gold"}),
        (lender, borrowed, {"colour": "pink"}),
    ):
        choice = ChooseLook(type="choose_look", id="1", seat_id=seat_id, **look)
        looks.remember_if_own(tables(), table.code, player, choice)
    assert (chosen_by(ada), chosen_by(lender)) == (("", "pig"), ("", ""))


def test_a_guests_look_fills_in_an_accounts_is_in_its_data_and_goes_with_it(db):
    [guest], [dev] = guests("Ada"), accounts("Dev")
    looks.remember(tables(), guest, Look("teal", "pig"))
    looks.remember(tables(), dev, Look(avatar="owl"))
    guest.refresh_from_db()
    account_changes.carry_over(tables(), guest, dev)
    assert chosen_by(dev) == ("teal", "owl")
    assert data_of(dev)["account"].items() >= {("colour", "teal"), ("avatar", "owl")}
    account_changes.delete_account(tables(), dev)
    assert chosen_by(dev) == ("", "")
