"""A tournament that is run through the routes, for a browser that only meets its tables."""

ONE_TURN = {"ending": "rounds", "rounds": 1, "opening": 0}


def post_as(visitor, path, **body):
    script = """async ([path, body]) => {
      const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
      const headers = { "X-CSRFToken": token, "Content-Type": "application/json" };
      const reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
      return reply.json();
    }"""
    return visitor.page.evaluate(script, [f"/api/tournaments{path}", body])


def stay_away(site, code, name):
    """For long enough to be resigned."""
    backstage = site.backstage
    away = "UPDATE games_seat SET away_since = ? WHERE table_id = ? AND name = ?"
    backstage.sql(away, backstage.moment(600 + backstage.downtime()), code, name)
    backstage.wait(code, 0)


class Evening:
    """Its organiser is a program unless a visitor is given. The `others` are programs too."""

    def __init__(self, site, *others, organiser=None, **settings):
        self.site, self._organiser = site, organiser
        self._olga, self.others = site.guest("Olga"), [site.guest(name) for name in others]
        body = {"name": "Club night", "rules": ONE_TURN, "decision_seconds": 300} | settings
        self.code = self._as_organiser("", **body)["code"]
        for guest in self.others:
            self._post(guest, f"/{self.code}/join")

    def _post(self, guest, path, **body):
        return self.site.post(f"/api/tournaments{path}", body, headers=guest.headers).json()

    def _as_organiser(self, path, **body):
        if self._organiser:
            return post_as(self._organiser, path, **body)
        return self._post(self._olga, path, **body)

    def enter(self, visitor, name="Ada"):
        visitor.start_with(name, "Play with friends")
        assert post_as(visitor, f"/{self.code}/join")["code"] == self.code
        return self

    def do(self, action, **body):
        reply = self._as_organiser(f"/{self.code}/{action}", **body)
        assert reply["code"] == self.code, reply
        return reply

    def seat_round(self):
        """Returns each name's table."""
        return {row["name"]: row["table"] for row in self.do("start")["standings"]}
