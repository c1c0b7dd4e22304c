"""What the tests of a tournament's tables need beyond `Tournament`."""

from tests.support.tournament import ONE_TURN, Tournament

_POST = """async ([path, body]) => {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const headers = { "X-CSRFToken": token, "Content-Type": "application/json" };
  const reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
  return reply.json();
}"""


class RunFromBrowser(Tournament):
    """With real dice. Its organiser is a visitor, who can stay on any page that has a form."""

    def __init__(self, site, visitor):
        visitor.take_name("Olga")
        body = {"name": "Club night", "rules": ONE_TURN, "kind": "pad"}
        made = visitor.page.evaluate(_POST, ["/api/tournaments", body])
        super().__init__(site, made["code"], visitor)

    def do(self, action, guest=None, **body):
        if guest:
            return super().do(action, guest, **body)
        reply = self.organiser.page.evaluate(_POST, [f"/api{self.path}/{action}", body])
        assert reply["code"] == self.code, reply
        return reply


def seat_round(tournament):
    """Returns its one table. Online, the next round is held back, and nobody is a no-show yet."""
    seated = tournament.do("start")
    [code] = seated["tables"]
    if seated["kind"] == "live":
        tournament.do("pause")
        tournament.site.backstage.wait(code, -600)
    return code


def stay_away(site, code, name):
    """For long enough to be resigned."""
    backstage = site.backstage
    away = "UPDATE games_seat SET away_since = ? WHERE table_id = ? AND name = ?"
    backstage.sql(away, backstage.moment(600 + backstage.downtime()), code, name)
    backstage.wait(code, 0)
