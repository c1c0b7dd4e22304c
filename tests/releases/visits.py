"""Visiting a site as one of a release's players. The maker and the tests ask in the same way."""

import re

from tests.support.accounts import Member
from tests.support.client import Guest
from tests.support.waiting import until


class Visits:
    """`people` has each one's `id`, and a `token`, a `session` or both. `codes` names tables."""

    def __init__(self, site, people, codes):
        self.site, self.people, self.codes = site, people, codes

    def client(self, name, using=None):
        person = self.people[name]
        # Spread over the processes, where there are several.
        via = list(self.people).index(name)
        client = Guest(self.site, via, person["id"], name, person.get("token"))
        if using == "session" or "token" not in person:
            cookie = f"sessionid={person['session']}"
            client.headers = {"Cookie": cookie, "Origin": self.site.url(via=via)}
        return client

    def remember(self, name, browser):
        """Add whoever this browser has just become to the people."""
        player = browser.socket().player
        self.people[name] = {"id": player, "session": browser.cookies["sessionid"]}
        return self.client(name)

    def browser(self, name):
        browser = Member(self.site)
        browser.cookies["sessionid"] = self.people[name]["session"]
        return browser

    def join(self, table, *names):
        return [self.client(name).join(self.codes[table]) for name in names]

    def rematch(self, table, *names):
        """These people press Rematch, in this order. Returns their sockets at the new table."""
        for socket in (sockets := self.join(table, *names)):
            socket.do("rematch")
        code = sockets[0].until(lambda old: old["rematch"]).table["rematch"]
        return [socket.guest.join(code) for socket in sockets]

    def table(self, table):
        """As a stranger sees it, as someone seated there does, and its record."""
        code = self.codes[table]
        seen = {"by_stranger": self.site.table(code), "record": self.site.record(code)}
        seated = {seat["player"] for seat in seen["by_stranger"]["seats"]}
        if name := next((n for n, person in self.people.items() if person["id"] in seated), None):
            headers = self.client(name).headers
            seen["by_player"] = self.site.get(f"/api/tables/{code}", headers=headers).json()
        return seen

    def chat(self, table, name):
        [socket] = self.join(table, name)
        return socket.next("chat_history")

    def profile(self, name):
        page = self.site.get(f"/players/{name}").text
        figures = dict(re.findall(r'<dd id="([\w-]+)">([^<]+)', page))
        figures["rating"] = re.search(r'id="rating">.*?>\s*(\d+)', page, re.DOTALL)[1]
        return {figure: text.strip() for figure, text in figures.items()}

    def download(self, name):
        """What "Download my data" gives, but for the one field that a visit changes."""
        data = self.browser(name).request("GET", "/accounts/data").json()
        del data["account"]["last_login"]
        return data

    def is_reviewed(self, name):
        return all(result["decisions"] for result in self.download(name)["results"])

    def review(self, table):
        def answer():
            response = self.site.get(f"/t/{self.codes[table]}/review/analysis")
            return response.status_code != 202 and response.raise_for_status().json()

        return until(answer, "the review")

    def record_file(self, table):
        return self.site.get(f"/t/{self.codes[table]}/record.json").raise_for_status().content

    def advice(self, rules):
        return self.site.post("/api/advice", {"rules": rules, "scores": [0, 500]}).json()

    def daily(self, name, date):
        return self.site.get(f"/api/daily?date={date}", headers=self.client(name).headers).json()

    def question(self, name, page):
        """Where a practice page sends its answer, and the moves that it offers."""
        browser = self.browser(name)

        def shown():
            response = browser.request("GET", page)
            return response.status_code != 202 and response.raise_for_status().text

        text = until(shown, "the search for mistakes")
        moves = re.findall(r'"move": "(\w+)"', text)
        return {"action": re.search(r'action="(/practice/\d+)"', text)[1], "moves": moves}


def seat_named(table, name):
    [seat] = (seat for seat in table["seats"] if seat["name"] == name)
    return seat


def catch_up(sockets, version):
    return [socket.reach(version) for socket in sockets]
