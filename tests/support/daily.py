"""The daily game on a running site."""

from datetime import UTC, datetime, timedelta


def date_at(hours_from_utc=0):
    """Still today somewhere for twelve hours after it was at UTC, so a test may pass midnight."""
    return (datetime.now(UTC) + timedelta(hours=hours_from_utc)).date().isoformat()


def begin(guest, date):
    return guest.site.post("/api/daily", {"date": date}, guest.via, headers=guest.headers).json()


def play_to_the_end(socket):
    while socket.table["turn"]:
        socket.move()
    return socket.table


def socket_of(site, visitor):
    """At the visitor's table, as their other tab would be."""
    [session] = [c["value"] for c in visitor.context.cookies() if c["name"] == "sessionid"]
    return site.watch(visitor.code, 0, {"Cookie": f"sessionid={session}", "Origin": site.url()})
