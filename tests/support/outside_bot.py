"""A game against one of the example bots, run as its reader would run it."""

import os
import subprocess
import sys
from contextlib import contextmanager

from tests.support.waiting import PATIENCE


@contextmanager
def running_bot(script, *arguments):
    command, direct = [sys.executable, script, *arguments], {"NO_PROXY": "*", "no_proxy": "*"}
    with subprocess.Popen(
        command, env=os.environ | direct, stdout=subprocess.PIPE, text=True
    ) as bot:
        try:
            yield bot
        finally:
            bot.kill()


def play_against(script, site, rules):
    """Plays a whole game on fixed dice, checks what the bot printed, and gives the table."""
    [ada] = site.seated("Ada", rules=rules)
    with running_bot(script, site.url(f"/t/{ada.code}")) as bot:
        ada.until(lambda table: len(table["seats"]) == 2)
        site.backstage.fix_dice(ada.code)
        ada.do("start")
        while ada.until(lambda table: not table["turn"] or ada.is_mover()).is_mover():
            ada.move()
        printed, _ = bot.communicate(timeout=PATIENCE)
    assert printed.splitlines() == [f"{s['name']}: {s['score']}" for s in ada.table["seats"]]
    return ada.table
