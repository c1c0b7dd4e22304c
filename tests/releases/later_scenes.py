"""The scenes for what 0.1.0 could not store. They have people of their own."""

import re
from datetime import UTC, datetime, timedelta
from email import message_from_string, policy

from tests.releases.scenes import SHORT, Scenes
from tests.releases.visits import catch_up, seat_named
from tests.support import daily
from tests.support.accounts import PASSWORD
from tests.support.client import play_out
from tests.support.tournament import ONE_TURN, Tournament
from tests.support.waiting import until

# No table ships for these rules, and the site solves them by itself.
SELF_SOLVED_RULES = {"target": 1000, "full_house": 1500}
HOUSE_RULES = {
    "target": 2000,
    "opening": 0,
    "dice_count": 5,
    "multiples": "plus_1000",
    "must_roll_hot_dice": True,
    "piggyback": True,
    "ending": "equal_turns",
}
# The finished games whose records have a form that 0.1.0's lack.
NEW_RECORDS = ("house rules", "exact", "alone", "pad over", "past daily")


class LaterScenes(Scenes):
    """Bea has a little of everything, and no test changes it. Cy and Dot are played with."""

    def __init__(self, site, phone, mail_server):
        super().__init__(site)
        self.phone, self.mail_server = phone, mail_server

    def give_name(self, browser, name):
        return browser.post("/you", name=name)

    def play(self):
        self.add_people(accounts=["Bea", "Cy"], browsers=["Dot"], programs=["Eli", "Flo", "Gil"])
        self.choices()
        answers = {
            "self_solved_rules": SELF_SOLVED_RULES,
            "puzzle": self.answer("Bea", "/practice"),
            "daily": self.daily_games(),
            "tournaments": self.tournaments(),
            "push_key": self.site.get("/api/push").json()["key"],
            "phone": self.phone.secret.hex(),
        }
        self.house_rules()
        answers["mistake"] = self.mistake()
        self.pads()
        self.games_over_days()
        self.invitations()
        # Rows that last only while someone is there.
        self.join("days", "Dot")[0].send("looking", visible=True)
        self.client("Gil").lobby().do("queue", players=4)
        return answers | super().play()

    def post(self, name, path, /, **fields):
        reply = self.browser(name).post(path, **fields)
        assert reply.status_code == 302, (path, reply.text)
        return reply

    def choices(self):
        saved = self.browser("Bea").post("/rules/saved", name="Oma’s 🎲", piggyback="yes")
        saved.raise_for_status()
        self.post("Bea", "/language", language="fr")
        self.post("Cy", "/language", language="de")
        for name in ("Bea", "Cy"):
            self.post(name, "/accounts/challenges", challengers="anyone")
            self.post(name, f"/people/{self.people['Gil']['id']}/block")
        self.links["confirm"] = self.ask_for_mail("Bea")
        assert self.browser("Cy").post(self.ask_for_mail("Cy")).status_code == 200
        self.links["keep"] = "/keep/" + self.post("Dot", "/accounts/keep").cookies["new_keep_link"]

    def ask_for_mail(self, name):
        """Returns the link that confirms their address."""
        self.post(name, "/accounts/email", email=f"{name}@example.org", password=PASSWORD)
        self.post(name, "/notifications/mail")
        sent = until(lambda: self.mail_server.delivered, "the mail").pop()
        text = message_from_string(sent, policy=policy.default).get_content()
        return re.search(r"/notifications/confirm/\S+", text)[0]

    def daily_games(self):
        date = daily.date_at()
        bea, eli = self.client("Bea"), self.client("Eli")
        daily.play_to_the_end(bea.join(daily.begin(bea, date)["code"]))
        halfway = eli.join(daily.begin(eli, date)["code"])
        self.moves([halfway], 9)
        past = self.post("Bea", "/daily/2020-01-01").headers["Location"]
        self.codes["past daily"] = past.removeprefix("/t/")
        daily.play_to_the_end(*self.join("past daily", "Bea"))
        return {"finished": self.daily("Bea", date), "halfway": halfway.table}

    def tournaments(self):
        over = self.tournament("Bea", "Eli", "Flo", "Gil", table_size=2, rounds=2, public=True)
        over.do("start")
        for number in (1, 2):
            over.until(lambda now, number=number: now["round"] == number)
            over.play_tables()
        over.until(lambda now: now["status"] == "finished")

        halfway = self.tournament("Eli", "Flo", kind="pad", table_size=2, rounds=2)
        for name in ("Gran", "Opa"):
            halfway.do("add", name=name)
        self.codes["table 1"], self.codes["table 2"] = halfway.do("start")["tables"]
        self.enter(*self.join("table 1", "Eli"), 600, 350)
        halfway.until(lambda now: any(row["points"] for row in now["standings"]))

        in_an_hour = datetime.now(UTC) + timedelta(hours=1)
        planned = self.tournament("Eli", "Flo", starts_at=in_an_hour.isoformat())
        standings = self.site.get(f"{over.path}/standings.csv").raise_for_status().text
        return {"over": over.now, "halfway": halfway.now, "planned": planned.now, "csv": standings}

    def tournament(self, *names, **plan):
        """The first of them organises it."""
        entrants = [self.client(name) for name in names]
        made = entrants[0].tournament("", name="Club night", rules=ONE_TURN, **plan)
        tournament = Tournament(self.site, made["code"], entrants[0])
        for entrant in entrants:
            tournament.programs[entrant.id] = entrant
            tournament.do("join", entrant)
        return tournament

    def house_rules(self):
        sockets = self.started("house rules", "Eli", "Flo", rules=HOUSE_RULES)
        taker = self.up_to_an_offer(sockets)
        self.do(taker, "roll", version=taker.table["version"], keep=[], piggyback=True)
        play_out(catch_up(sockets, taker.table["version"]))
        self.up_to_an_offer(self.started("offer", "Eli", "Flo", rules=HOUSE_RULES))
        play_out(self.started("exact", "Eli", "Flo", rules={"target": 1000, "ending": "exact"}))
        play_out(self.started("alone", "Eli", rules={"ending": "rounds", "rounds": 3}, max_seats=1))

        [bea] = self.seated("against a bot", "Bea", rules=SELF_SOLVED_RULES)
        self.do(bea, "choose_look", colour="gold", avatar="koala")
        bea.do("add_bot", level="easy")
        play_out(self.start([bea]))
        until(lambda: self.advice(SELF_SOLVED_RULES)["exact"], "the solve")

    def up_to_an_offer(self, sockets):
        """Returns the socket of whoever has it."""
        while not self.mover(sockets).table["turn"]["offer"]:
            self.moves(sockets, 1)
        return self.mover(sockets)

    def mistake(self):
        """Dot banks as soon as she may, which is often wrong."""
        play_out(self.started("mistakes", "Dot", "Eli", rules={"target": 5000}))
        return self.answer("Dot", f"/t/{self.codes['mistakes']}/again?n=1")

    def answer(self, name, page):
        question = self.question(name, page)
        verdict = self.post(name, question["action"], move=question["moves"][0], answered_before=0)
        return question | {"verdict": verdict.headers["Location"]}

    def pads(self):
        for table, last in (("pad", 550), ("pad over", 3000)):
            [eli] = self.seated(table, "Eli", kind="pad", rules=SHORT | {"ending": "sudden"})
            eli.do("add_local", name="Gran")
            eli.do("start", first=1)
            self.enter(eli, 500, 0, 2000)
            self.do(eli, "undo", version=eli.table["version"])
            self.do(eli, "amend", version=eli.table["version"], entry=0, points=650)
            self.enter(eli, 300, last)

    def enter(self, socket, *totals):
        for points in totals:
            self.do(socket, "enter", version=socket.table["version"], points=points)

    def games_over_days(self):
        """It is Cy's turn. The push about that has been put off for an hour, as its mail is."""
        sockets = cy, _ = self.seated("days", "Cy", "Dot", kind="days", rules=SHORT)
        cy.until(lambda table: table["turn"])
        cy.do("choose_look", colour="teal", avatar="owl")
        while self.mover(sockets) is cy:
            self.moves(sockets, 1)
        self.phone.reply = (503, {"Retry-After": "3600"})
        self.site.post("/api/push", self.phone.subscription, headers=cy.guest.headers)
        while self.mover(sockets) is not cy:
            self.moves(sockets, 1)
        self.phone.next()

        eli, _ = self.started("claimed", "Eli", "Flo", rules=SHORT)
        self.do(eli, "continue_over_days", turn_days=7)
        self.join("claimed", "Gil")[0].do("claim", seat_id=seat_named(eli.table, "Flo")["id"])
        eli.do("approve", request=self.request_by(eli, "Gil"))

    def invitations(self):
        """Flo has declined, and Dot has yet to answer."""
        invited = [self.people[name]["id"] for name in ("Dot", "Flo")]
        self.seated("invited", "Eli", rules=SHORT, max_seats=3, invite=invited)
        self.do(*self.join("invited", "Flo"), "decline_invitation")
