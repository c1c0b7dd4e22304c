from tests.support.direct import Direct


def against(level, player, *, won):
    """A game between the player and one bot, ended as soon as it has begun."""
    table = Direct.seated(player)
    table.do(player, "add_bot", level=level)
    table.start()
    if won:
        table.do(player, "drop", seat_id=table.state.seats[1].pk)
    else:
        table.do(player, "resign")
    return table
