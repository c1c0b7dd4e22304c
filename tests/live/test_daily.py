from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Guest
from tests.support.daily import begin, date_at, play_to_the_end


def test_a_crowd_that_begins_at_once_gets_one_secret_and_one_table_each(site):
    date, guests = date_at(13), [site.guest(name) for name in ("Ada", "Ben", "Cleo")]
    tokens = [guest.headers["Authorization"].split()[1] for guest in guests]
    devices = [Guest(site, via, None, "", token) for token in tokens for via in range(4)]
    with ThreadPoolExecutor(len(devices)) as pool:
        tables = list(pool.map(lambda device: begin(device, date), devices))
    assert len({table["commitment"] for table in tables}) == 1
    assert len({table["code"] for table in tables}) == len(guests)


def test_its_socket_opens_only_to_those_who_have_finished(site):
    date, ada, ben = date_at(), site.guest("Ada"), site.guest("Ben", via=1)
    playing = ada.join(begin(ada, date)["code"])
    playing.move()
    assert playing.refusal("hint", version=playing.table["version"]) == "no_coach"
    bens = ben.join(begin(ben, date)["code"])
    for headers in (None, ben.headers):
        refused = site.socket(f"/ws/tables/{playing.code}", 1, headers)
        with pytest.raises(ConnectionClosed) as closed:
            refused.next("state")
        assert ([m["code"] for m in refused.heard], closed.value.rcvd.code) == (["forbidden"], 4403)
    play_to_the_end(bens)
    assert ben.join(playing.code).table["turn"] == playing.table["turn"]
