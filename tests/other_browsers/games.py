"""Each kind of game, played to its result by a `Person` called Ada. The others are programs."""

from tests.support.tournament import Tournament
from tests.support.waiting import until


def against_the_computer(site, ada):
    ada.go("/").photograph("home").tap("[name=way][value=computer]")
    code = ada.see("#play").code
    until(lambda: site.table(code)["event_count"] > 1, "the first roll, which takes no tap")
    play_the_last_stretch(site, ada)


def with_a_friend(site, ada):
    ada.go("/new?target=2500").give_name().photograph("form").tap(".within-reach button")
    link = ada.see("#invite").browser.run("return document.getElementById('invite-link').value")
    ben = site.guest("Ben").join(link.rsplit("/", 1)[1])
    ben.do("sit")
    ada.see("#room-seats", "Ben").photograph("waiting")
    ada.tap("#start")
    play(site, ada, ben, stop=lambda table: table["event_count"] > 8)
    ada.tap("#open-menu").see("#resign").photograph("menu").tap("dialog[open] [data-close]")
    play(site, ada, ben)
    see_result(site, ada.see("#story"))
    review(ada)


def review(ada):
    ada.tap("#review").see("#try-again, #practise").photograph("review")
    ada.tap("[data-part=replay]").tap("#move-on").see("#chance-chart svg").photograph("replay")
    ada.tap("[data-part=dice]").tap("#check-dice").see("#findings", "The dice check out")
    ada.photograph("dice-check")


def quick_match(site, ada):
    ada.go("/").tap("[name=way][value=now]").give_name().photograph("name")
    ada.tap("dialog[open] .primary").see("#searching").photograph("searching")
    ben = site.guest("Ben")
    (lobby := ben.lobby()).do("queue", players=2)
    play_the_last_stretch(site, ada, ben.join(lobby.next("matched")["code"]))


def over_days(site, ada):
    [ben] = site.seated("Ben", kind="days", max_seats=2, rules={"target": 2500})
    ada.go(f"/t/{ben.code}").give_name().tap("#sit-form .primary").see("#play")
    play(site, ada, ben, stop=lambda table: table["event_count"] > 5)
    ada.go("/rules").see("#table-call", "Your turn").photograph("call")
    height = ada.browser.run("return document.getElementById('table-call').offsetHeight")
    assert height < 120, f"The call is {height} px high, and covers the page."
    ada.tap("#table-call .primary")
    play_the_last_stretch(site, ada, ben)


def score_pad(site, ada):
    ada.go("/pad?target=2500").type("#id_player_1", "Ada").type("#id_player_2", "Gran")
    ada.photograph("names").tap(".within-reach button").see("#pad-headline", "Ada")
    ada.tap("#pad-amounts button", "500").photograph("keypad")
    ada.tap("#pad-bank").see("#pad-headline", "Gran")
    ada.tap("#pad-mode")
    for face in "1555":
        ada.tap(f"#pad-face-{face}")
    ada.photograph("dice").tap("#pad-bank").see("#pad-headline", "Ada")
    ada.tap("#pad-mode").type("#pad-total", "2000").tap("#pad-bank").see("#pad-headline", "Gran")
    ada.tap("#pad-farkel").see("#verdict", "Ada")
    ada.see("#standings", "2,500").see("#standings", "600").photograph("result")


def daily_game(site, ada):
    ada.go("/daily").tap("#play-daily")
    [seat] = play(site, ada)["seats"]
    ada.see("#score", f"{seat['score']:,}").photograph("result")


def practice(site, ada):
    ada.go("/practice").see("#caption:not(:empty)")
    unpicked = ".die[aria-disabled=false][aria-pressed=false]"
    while ada.on_show(unpicked):
        ada.tap(unpicked)
    ada.photograph("question").tap(".actions [aria-disabled=false]")
    ada.see("#verdict h2").photograph("verdict")


def tournament(site, ada):
    event = Tournament.made(site, rounds=2).enter("Ben", "Cleo")
    ada.go(event.path).give_name().tap("#join button").see("#me-in").photograph("entrants")
    event.do("start")
    for number in (1, 2):
        [code] = event.until(lambda now, n=number: now["round"] == n)["tables"]
        programs = event.programs_at(code)
        until(lambda c=code: ada.code == c, "the page to go to its table")
        play(site, ada, *programs)
    first, *_ = event.until(lambda now: now["status"] == "finished")["standings"]
    ada.see("#podium [data-place='1']", first["name"]).photograph("podium")


def play(site, ada, *programs, stop=lambda table: False):
    """At Ada's table, until its end or a turn of hers at which to `stop`. Returns the table."""
    code = ada.see("#table[data-connection=live]").code
    headers = ada.headers

    def now():
        """As Ada, since nobody else may see her daily game."""
        return site.get(f"/api/tables/{code}", headers=headers).json()

    until(lambda: now()["status"] != "waiting", "the start")
    sockets = {socket.guest.id: socket for socket in programs}
    while turn := (table := now())["turn"]:
        player, version = table["seats"][turn["seat"]]["player"], table["version"]
        if player in sockets:
            sockets[player].reach(version).move()
        elif player and stop(table):
            break
        elif player:
            ada.reach(version).move(turn)
        until(lambda v=version: now()["version"] > v, "the move")
    return table


def play_the_last_stretch(site, ada, *programs):
    """One roll, and then on from 500 short of the target."""
    table = play(site, ada, *programs, stop=lambda table: table["turn"]["dice"])
    ada.reach(table["version"]).photograph("turn")
    site.backstage.stage(ada.code, scores=[table["rules"]["target"] - 500] * 2)
    play(site, ada, *programs)
    see_result(site, ada)


def see_result(site, ada):
    for seat in site.table(ada.code)["seats"]:
        ada.see("#standings", f"{seat['score']:,}")
    ada.see("#verdict", "win").photograph("result")


GAMES = {
    "computer": against_the_computer,
    "friend": with_a_friend,
    "quick": quick_match,
    "days": over_days,
    "pad": score_pad,
    "daily": daily_game,
    "practice": practice,
    "tournament": tournament,
}
