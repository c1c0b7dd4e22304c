"""What travels outside the version: presence, chat and picks."""

import json


def test_presence_counts_connections(site):
    ada, ben = site.seated("Ada", "Ben")
    everyone = sorted([ada.guest.id, ben.guest.id])
    second_tab = ben.guest.join(ada.code, via=0)
    site.watch(ada.code, via=1)
    ada.next("presence", online=everyone, watchers=1)
    ben.close()
    site.watch(ada.code, via=1)
    assert ada.next("presence", watchers=2)["online"] == everyone
    second_tab.close()
    assert list(ada.next("presence", online=[ada.guest.id], watchers=2)["gone"]) == [ben.guest.id]


def test_at_a_public_table_watchers_talk_apart_until_they_sit(site):
    ada, ben = site.seated("Ada", "Ben", public=True)
    cleo, nameless = site.guest("Cleo", via=1).join(ada.code), site.watch(ada.code)
    cleo.do("chat", text="bank it!")
    assert nameless.next("chat")["text"] == "bank it!"
    ada.do("chat", text="good luck")
    assert (ben.next("chat")["name"], ada.next("chat")["text"]) == ("Ada", "good luck")
    assert nameless.refusal("chat", text="hi") == "not_signed_in"
    assert "bank it!" not in json.dumps([ada.heard, ben.heard])
    assert "good luck" not in json.dumps(nameless.heard)
    cleo.do("sit")
    history = cleo.next("chat_history", channel="players")
    assert [message["text"] for message in history["messages"]] == ["good luck"]


def test_at_a_private_table_everyone_talks_together(laptop):
    [ada] = laptop.seated("Ada")
    laptop.guest("Ada").join(ada.code).do("chat", text="hello")
    assert ada.next("chat")["name"] == "Ada (2)"


def test_only_the_movers_picks_are_passed_on_and_a_newcomer_sees_them(site):
    mover, other = site.started("Ada", "Ben")
    version = mover.table["version"]
    other.send("pick", version=version, positions=[5])
    other.send("ping")
    other.next("pong")
    mover.send("pick", version=version, positions=[0, 2])
    assert other.next("pick")["positions"] == [0, 2]
    assert site.watch(mover.code, via=other.guest.via).next("pick")["positions"] == [0, 2]
