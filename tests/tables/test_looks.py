import pytest

from farkelsite.accounts.looks import Avatar, Colour
from farkelsite.accounts.models import Player
from games.engine import CLASSIC, NotSeated, WrongStatus
from games.protocol.refusals import ColourTaken, PrivateOnly
from games.tables.opening import open_pad
from games.tables.output.records import record_of
from tests.support.direct import Direct, guests, now


def worn(table, part="colour"):
    return [seat[part] for seat in table.snapshot["seats"]]


def liking(colour, avatar, name):
    [guest] = guests(name)
    Player.objects.filter(pk=guest.pk).update(colour=colour, avatar=avatar)
    return Player.objects.get(pk=guest.pk)


def test_eight_who_have_not_chosen_all_differ_and_keep_their_looks_as_others_come_and_go(db):
    players = guests(*"ABCDEFGH")
    table = Direct.seated(*players)
    assert (worn(table), len(set(worn(table, "avatar")))) == (Colour.values, 8)
    assert worn(table, "avatar")[0] == players[0].look.avatar
    table.do(players[1], "leave")
    table.do(*guests("Late"), "sit")
    assert worn(table.start()) == ["orange", *Colour.values[2:], "blue"]


def test_the_first_to_come_keeps_a_colour_but_an_avatar_may_be_shared(db):
    ada, ben = liking("teal", "owl", "Ada"), liking("teal", "owl", "Ben")
    table = Direct.seated(ada, ben)
    assert (worn(table), worn(table, "avatar")) == (["teal", "orange"], ["owl", "owl"])
    with pytest.raises(ColourTaken):
        table.do(ben, "choose_look", colour="teal", avatar="pig")
    table.do(ada, "choose_look", colour="pink")
    table.do(ben, "choose_look", colour="teal")
    assert (worn(table), worn(table, "avatar")) == (["pink", "teal"], ["owl", "owl"])


def test_a_bot_is_a_robot_and_gives_way(abc):
    table = Direct.seated(abc[0])
    table.do(abc[0], "add_bot", level="easy")
    table.do(liking("blue", "", "Ben"), "sit")
    assert (worn(table), worn(table, "avatar")[1]) == (["orange", "purple", "blue"], "robot")
    table.do(abc[0], "choose_look", colour="purple")
    assert worn(table) == ["purple", "orange", "blue"]


def test_seats_on_one_device_swap_and_only_that_device_chooses_for_them(abc):
    pad = Direct(open_pad(abc[0], list("STUVWXYZ"), CLASSIC, now()).table.code)
    last = pad.state.seats[7].pk
    pad.do(abc[0], "choose_look", seat_id=last, colour="orange")
    assert worn(pad) == ["grey", *Colour.values[1:7], "orange"]
    with pytest.raises(NotSeated):
        pad.do(abc[1], "choose_look", seat_id=last, avatar="pig")


@pytest.mark.parametrize("avatar", Avatar.values)
def test_a_pads_keeper_has_their_look_in_any_seat_and_nobody_else_does(db, avatar):
    ada = liking("blue", avatar, "Ada")
    pad = Direct(open_pad(ada, [*"STUVWX", "ada", "Z"], CLASSIC, now()).table.code)
    assert (worn(pad)[6], worn(pad, "avatar")[6]) == ("blue", avatar)
    assert len(set(worn(pad))) == len(set(worn(pad, "avatar"))) == 8


def test_a_rematch_keeps_every_look_whoever_comes_first(abc):
    ada, ben, cleo = abc
    old = Direct.seated(ada, ben)
    old.do(ada, "add_local", name="Kid")
    old.do(ada, "add_bot", level="easy")
    old.do(ada, "choose_look", seat_id=old.state.seats[2].pk, colour="gold", avatar="pig")
    old.start().do(ada, "end")
    old.do(ben, "rematch")
    new = Direct(old.snapshot["rematch"])
    new.do(liking("orange", "", "Dev"), "sit")
    new.do(cleo, "sit")
    old.do(ada, "rematch")
    assert worn(new) == ["orange", "blue", "gold", "green", "purple", "pink"]
    assert worn(new, "avatar")[:4] == worn(old, "avatar")


def test_a_seat_keeps_its_look_on_another_device_and_a_latecomer_brings_theirs(abc):
    ada, ben, _ = abc
    table = Direct.seated(ada, ben).start()
    laptop, late = liking("grey", "", "Ben"), liking("teal", "", "Late")
    table.do(ada, "approve", request=table.do(laptop, "claim", seat_id=table.state.seats[1].pk))
    table.do(ada, "approve", request=table.do(late, "ask_to_join"))
    assert worn(table) == ["orange", "blue", "teal"]


def test_a_look_changes_in_play_only_among_friends_and_never_afterwards(abc):
    ada, ben, _ = abc
    with pytest.raises(PrivateOnly):
        Direct.seated(ada, ben, public=True).start().do(ben, "choose_look", colour="pink")
    table = Direct.seated(ada, ben).start()
    before = record_of(table.state)
    table.do(ben, "choose_look", colour="pink")
    assert record_of(table.state) == before
    table.do(ada, "end")
    with pytest.raises(WrongStatus):
        table.do(ben, "choose_look", colour="gold")
    assert worn(table) == ["orange", "pink"]
