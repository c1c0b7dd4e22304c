"""What is played on a release's server, using only what a player or a program could."""

import uuid
from urllib.parse import urlsplit

from tests.releases.visits import Visits, catch_up, seat_named
from tests.support.accounts import PASSWORD, Member
from tests.support.client import play_out
from tests.support.waiting import until

# No table ships for these rules, so advice is exact only with the operator's own.
SOLVED_RULES = {"target": 1500}
SHORT = {"target": 2500}
# The tests finish none of their games, so their figures stay as they were recorded.
PROFILES = ("Ada", "Ben")
CHATS = (("clock", "Zoë"), ("quick", "Cleo"), ("quick", "Wes"), ("club 2", "Eve"))


class Scenes(Visits):
    def __init__(self, site):
        super().__init__(site, people={}, codes={})
        self.commands, self.links = {}, {}

    def play(self):
        """Returns the answers. Stop the server at once, while every countdown still runs."""
        self.meet()
        away = self.walk_away()
        self.rated_games()
        self.waiting_rooms()
        self.paused_game()
        self.club()
        self.held_places()
        self.bars()
        self.deleted_account()
        last_game = self.started("review due", "Ada", "Ben")
        # So that its review has decisions by both to count.
        while not all(seat["on_board"] for seat in last_game[0].table["seats"]):
            self.moves(last_game, 1)
        until(lambda: all(map(self.is_reviewed, PROFILES)), "the reviews")
        away.until(lambda table: table["turn"]["all_away"])

        self.handovers()
        self.running_clock()
        host = self.open_requests()
        # Long enough to tell a countdown that goes on from one that starts again.
        until(lambda: self.site.table(host.code)["requests"][0]["seconds_left"] < 165, "15 s")
        # These two last only 30 s.
        self.quick_match_in_play()
        self.do(host, "decline", request=self.request_by(host, "Vic"))

        chats = [{"table": t, "name": name, "history": self.chat(t, name)} for t, name in CHATS]
        tables = {table: self.table(table) for table in self.codes}
        self.do(last_game[1], "resign")
        tables["review due"] = self.table("review due")
        return {
            "password": PASSWORD,
            "solved_rules": SOLVED_RULES,
            "people": self.people,
            "codes": self.codes,
            "links": self.links,
            "commands": list(self.commands.values()),
            "chats": chats,
            "tables": tables,
            "review_was_due": not self.is_reviewed("Ada"),
        }

    def meet(self):
        programs = ("Zoë", "Finn", "Gus", "Lee", "Nia", "Rex", "Sam", "Tia", "Vic", "Wes", "Xan")
        self.add_people(
            accounts=("Ada", "Ben", "Cleo", "Dev", "Yan"),
            browsers=("Eve", "Hana", "Ivo", "Jo", "Pia", "Quin", "Uma"),
            programs=(*programs, "Finn’s laptop", "Sam’s laptop"),
        )

    def give_name(self, browser, name):
        return browser.post("/", name=name, way="friends")

    def add_people(self, accounts, browsers, programs):
        for name in accounts:
            browser = Member(self.site)
            fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
            assert browser.post("/accounts/signup", **fields).status_code == 302
            self.remember(name, browser)
            self.people[name]["token"] = browser.new_token()
        for name in browsers:
            browser = Member(self.site)
            assert self.give_name(browser, name).status_code == 302
            self.remember(name, browser)
        for name in programs:
            guest = self.site.post("/api/guests", {"name": name}).json()
            self.people[name] = {"id": guest["id"], "token": guest["token"]}

    def walk_away(self):
        [gus] = self.seated("away", "Gus", decision_seconds=10)
        gus.do("add_bot", level="steady")
        gus.do("start")
        return gus

    def rated_games(self):
        play_out(self.matched("rated", "Ada", "Ben"))
        sockets = self.matched("resigned", "Cleo", "Dev")
        self.moves(sockets, 6)
        sockets[1].do("resign")

    def waiting_rooms(self):
        quin, _, rex = self.seated("waiting", "Quin", "Zoë", "Rex", rules=SOLVED_RULES, coach=True)
        self.do(quin, "seed", seed="c0de" * 8)
        self.do(quin, "add_bot", level="expert")
        self.do(quin, "bar", player=rex.guest.id)
        self.links["waiting"] = self.link("waiting", "Quin")
        self.seated("public", "Tia", preset="zilch", public=True, max_seats=3)
        [xan] = self.seated("empty", "Xan")
        self.do(xan, "leave")

    def paused_game(self):
        sockets = self.started("paused", "Lee", "Nia", rules=SHORT, decision_seconds=300)
        self.into_a_turn(sockets)
        self.do(sockets[0], "pause")

    def club(self):
        """Four games, each won by someone whom a tally could lose track of."""
        sockets = eve, _, _ = self.seated("club 1", "Eve", "Finn", "Gus", rules=SOLVED_RULES)
        self.do(eve, "add_local", name="Kit")
        eve.do("add_bot", level="easy")
        eve.do("bar", player=self.people["Rex"]["id"])
        self.won_by("Finn", self.start(sockets))

        # Gus sits this one out, Hana is let in, and Finn moves to another device.
        eve, finn = self.again("club 1", "club 2", "Eve", "Finn")
        self.knock("club 1", "Hana")
        eve.do("approve", request=self.request_by(eve, "Hana"))
        hana, laptop = self.join("club 2", "Hana", "Finn’s laptop")
        hana.do("sit")
        hana.do("chat", text="Thanks for having me")
        self.start([eve, finn, hana])
        laptop.do("claim", seat_id=seat_named(eve.table, "Finn")["id"])
        approved = self.do(eve, "approve", request=self.request_by(eve, "Finn’s laptop"))
        self.won_by("Kit", catch_up([eve, laptop, hana], approved))

        # Ivo is let in, and never sits down. Rex's bar is lifted, and Wes gets one.
        eve, gus = self.again("club 2", "club 3", "Eve", "Gus")
        self.do(eve, "unbar", player=self.people["Rex"]["id"])
        eve.do("bar", player=self.people["Wes"]["id"])
        self.knock("club 1", "Ivo")
        eve.do("approve", request=self.request_by(eve, "Ivo"))
        others = self.rematch("club 2", "Finn’s laptop", "Hana")
        self.won_by("Hana", self.start([eve, gus, *others]))

        sockets = self.again("club 3", "club 4", "Eve", "Gus", "Finn’s laptop")
        self.won_by(None, self.start(sockets))

    def held_places(self):
        """Lee has opened the rematch. Jo, who was host, and Nia's two seats are awaited."""
        sockets = jo, lee, nia = self.seated("before held", "Jo", "Lee", "Nia", rules=SOLVED_RULES)
        jo.do("add_bot", level="steady")
        lee.do("add_local", name="Max")
        nia.do("add_local", name="Oz")
        jo.do("bar", player=self.people["Rex"]["id"])
        play_out(self.start(sockets))
        self.do(lee, "rematch")
        self.codes["held"] = lee.table["rematch"]

    def bars(self):
        """Sam has a seat. Wes has only ever watched."""
        sockets = tia, _ = self.started("bars", "Tia", "Sam", rules=SHORT)
        self.moves(sockets, 3)
        self.join("bars", "Wes")[0].do("chat", text="Roll them all!")
        for name in ("Sam", "Wes"):
            tia.do("bar", player=self.people[name]["id"])

    def deleted_account(self):
        self.won_by("Yan", self.started("deleted 1", "Xan", "Yan", rules=SHORT))
        self.won_by("Xan", self.start(self.again("deleted 1", "deleted 2", "Xan", "Yan")))
        assert self.browser("Yan").post("/accounts/delete", password=PASSWORD).status_code == 302
        del self.people["Yan"]

    def handovers(self):
        """Pia's two seats have moved once already, and she has a link to move them again."""
        sockets = pia, _ = self.seated("handover", "Pia", "Gus", rules=SHORT)
        pia.do("add_local", name="Pip")
        self.into_a_turn(self.start(sockets))
        self.links["used"] = self.link("handover", "Pia")
        (tablet := Member(self.site)).post(self.links["used"])
        self.remember("Pia’s tablet", tablet)
        self.links["handover"] = self.link("handover", "Pia’s tablet")

    def running_clock(self):
        sockets = jo, zoe = self.seated("clock", "Jo", "Zoë", rules=SHORT, decision_seconds=300)
        self.do(zoe, "chat", text="Viel Glück 🎲")
        self.into_a_turn(catch_up(sockets, self.do(jo, "start")))

    def open_requests(self):
        """At a rematch, since a knock needs an older link. Returns the host's socket."""
        tia, _ = self.started("before requests", "Tia", "Sam", rules=SHORT)
        self.do(tia, "end")
        tia, _ = self.start(self.again("before requests", "requests", "Tia", "Sam"))
        laptop, xan, vic = self.join("requests", "Sam’s laptop", "Xan", "Vic")
        self.do(laptop, "claim", seat_id=seat_named(tia.table, "Sam")["id"])
        self.do(xan, "ask_to_join")
        self.knock("before requests", "Uma")
        vic.do("ask_to_join")
        return tia

    def quick_match_in_play(self):
        sockets = self.matched("quick", "Cleo", "Dev")
        sockets[0].do("chat", text="Good luck")
        self.join("quick", "Wes")[0].do("chat", text="Only watchers read this")
        # Well on, so that the tests have less to play.
        while max(seat["score"] for seat in sockets[0].table["seats"]) < 6000:
            self.moves(sockets, 1)
        self.into_a_turn(sockets)

    def do(self, socket, kind, **fields):
        """Keeps the last command of each type, for the tests to send again."""
        fields["id"] = uuid.uuid4().hex
        version = socket.do(kind, **fields)
        sender = {"code": socket.code, "name": socket.guest.name}
        self.commands[kind] = sender | {"type": kind, "fields": fields, "version": version}
        return version

    def seated(self, table, *names, **setup):
        if "token" in self.people[names[0]]:
            opened = self.client(names[0]).open_table(**setup)
        else:
            browser = self.browser(names[0])
            browser.request("GET", "/accounts/login")
            cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
            headers = {"Cookie": cookies, "X-CSRFToken": browser.cookies["csrftoken"]}
            opened = self.site.post("/api/tables", setup, headers=headers).json()
        self.codes[table] = opened["code"]
        sockets = self.join(table, *names)
        for socket in sockets[1:]:
            self.do(socket, "sit", seed=uuid.uuid4().hex)
        return sockets

    def start(self, sockets):
        return catch_up(sockets, sockets[0].do("start"))

    def started(self, table, *names, **setup):
        return self.start(self.seated(table, *names, **setup))

    def again(self, table, following, *names):
        sockets = self.rematch(table, *names)
        self.codes[following] = sockets[0].code
        return sockets

    def matched(self, table, *names):
        lobbies = [self.client(name).lobby() for name in names]
        for lobby in lobbies:
            lobby.do("queue", players=len(names))
        [self.codes[table]] = {lobby.next("matched")["code"] for lobby in lobbies}
        sockets = [socket.until(lambda t: t["turn"]) for socket in self.join(table, *names)]
        for lobby in lobbies:
            lobby.close()
        return sockets

    def mover(self, sockets):
        """Waits while a bot plays."""
        lead = sockets[0].until(lambda t: t["seats"][t["turn"]["seat"]]["player"])
        return next(s for s in catch_up(sockets, lead.table["version"]) if s.is_mover())

    def moves(self, sockets, count):
        for _ in range(count):
            catch_up(sockets, self.mover(sockets).move())

    def into_a_turn(self, sockets):
        """Roll until there are points at stake, and dice to choose from."""
        while not (turn := (mover := self.mover(sockets)).table["turn"])["points"]:
            keep = turn["keeps"][-1]["dice"] if turn["keeps"] else []
            catch_up(sockets, self.do(mover, "roll", version=mover.table["version"], keep=keep))

    def won_by(self, winner, sockets):
        """After a few moves, all others give up. None stands for the bot."""
        self.moves(sockets, 3)
        host, holders = sockets[0], {socket.guest.id: socket for socket in sockets}
        # The host's seats go last, so that the host stays the same.
        seats = sorted(host.table["seats"], key=lambda seat: seat["player"] == host.guest.id)
        for seat in seats:
            if seat["bot"] and winner:
                self.do(host, "drop", seat_id=seat["id"])
            elif not seat["bot"] and seat["name"] != winner:
                holders[seat["player"]].do("resign", seat_id=seat["id"])

    def knock(self, table, name):
        knocked = self.browser(name).post(f"/t/{self.codes[table]}/knock", name=name)
        assert knocked.status_code == 302

    def request_by(self, socket, name):
        def theirs(table):
            return [r["id"] for r in table["requests"] if r["player"] == self.people[name]["id"]]

        return theirs(socket.until(theirs).table)[0]

    def link(self, table, name):
        answer = self.browser(name).request("GET", f"/t/{self.codes[table]}/continue")
        return urlsplit(answer.json()["link"]).path
