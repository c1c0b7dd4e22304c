"""The public set-up: Caddy, two processes, PostgreSQL and Redis."""

import asyncio
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from ipaddress import ip_network

import httpx
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.client import play_out
from tests.support.deployment import Caddy, HangsUp, caddy_config, compose_config, run_farkel
from tests.support.services import Redis, frozen, is_listening
from tests.support.site import FARKEL, Site, http
from tests.support.waiting import PATIENCE, until

TOKEN = "for-prometheus"


@pytest.fixture(scope="module")
def services():
    return compose_config()["services"]


@pytest.fixture(scope="module")
def public(tmp_path_factory, services, postgres):
    folder = tmp_path_factory.mktemp("public")
    caddy = Caddy(folder)
    local = {"0.0.0.0": "127.0.0.1", "8000": "{port}"}
    serve = [*FARKEL, *(local.get(word, word) for word in services["web1"]["command"][1:])]
    with Redis() as redis:
        settings = services["web1"]["environment"] | {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": redis.url,
            "FARKEL_PUBLIC_URL": caddy.url,
            "FARKEL_CADDY_PORT": str(caddy.port),
            "FARKEL_TRUSTED_PROXIES": "",
            "FARKEL_METRICS_TOKEN": TOKEN,
            "FARKEL_RATE_LIMITS": "off",
            "FARKEL_AUTO_SOLVE": "off",
        }
        run_farkel(folder, *services["migrate"]["command"][1:], **settings).check_returncode()
        with Site(folder, 2, serve, **settings) as site, caddy.before(site.servers):
            site.caddy, site.redis = caddy, redis
            yield site


def submit(browser, page, headers=(), **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(page).text)[1]
    headers = {"Origin": str(browser.base_url).rstrip("/"), **dict(headers)}
    return browser.post(page, data=fields | {"csrfmiddlewaretoken": token}, headers=headers)


@contextmanager
def moves_held_up(site):
    with psycopg.connect(site.backstage.database) as connection:
        connection.execute("LOCK TABLE games_change IN EXCLUSIVE MODE")
        yield


@contextmanager
def deadline_overdue(site, code):
    """With its row locked in the same round trip, or a process would claim it and move it on."""
    with psycopg.connect(site.backstage.database) as connection:
        psycopg.ClientCursor(connection).execute(
            "UPDATE games_table SET deadline = %(due)s WHERE code = %(code)s; COMMIT AND CHAIN; "
            "SELECT 1 FROM games_table WHERE code = %(code)s FOR UPDATE",
            {"due": site.backstage.moment(60 + site.backstage.downtime()), "code": code},
        )
        yield


def passes_its_health_check(services, server):
    _, _, *arguments = services["web1"]["healthcheck"]["test"]
    arguments = [part.replace(":8000", f":{server.port}") for part in arguments]
    return subprocess.run([sys.executable, *arguments]).returncode == 0


def test_only_caddy_is_published_and_no_secret_is_set(services):
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    assert [name for name, it in services.items() if "healthcheck" not in it] == ["migrate"]
    assert services["web1"] == services["web2"]
    assert services["web1"]["depends_on"]["migrate"]["condition"].endswith("successfully")
    settings = {k: v for it in services.values() for k, v in it.get("environment", {}).items()}
    assert not any(v for k, v in settings.items() if re.search("SECRET|PASSWORD|TOKEN", k))
    assert "storage" not in services["caddy"].get("networks", ())


@pytest.mark.parametrize("url", ["https://farkel.example.org", "farkel.example.org"])
def test_a_domain_gets_https(url):
    servers = json.loads(caddy_config(url))["apps"]["http"]["servers"].values()
    [secure] = [server for server in servers if server["listen"] == [":443"]]
    assert secure["routes"][0]["match"] == [{"host": ["farkel.example.org"]}]
    assert secure["automatic_https"] == {"disable_redirects": True}


def test_a_public_url_with_a_port_is_refused_until_that_port_is_published(tmp_path):
    def start(**dot_env):
        services = compose_config(FARKEL_PUBLIC_URL="https://a.example:8443", **dot_env)["services"]
        settings = {k: str(v) for k, v in services["migrate"]["environment"].items()}
        ports = {(int(port["published"]), port["target"]) for port in services["caddy"]["ports"]}
        return ports, run_farkel(tmp_path, "check", **settings | {"DATABASE_URL": ""})

    ports, refused = start()
    assert (ports, refused.returncode) == ({(80, 80), (443, 443)}, 1)
    [line] = refused.stderr.decode().splitlines()
    assert line.endswith("Put FARKEL_CADDY_PORT=8443 in .env.")
    ports, accepted = start(FARKEL_CADDY_PORT="8443")
    assert (ports, accepted.returncode) == ({(80, 80), (8443, 8443)}, 0)


def test_caddys_network_has_ipv6():
    network = compose_config()["networks"]["default"]
    [subnet] = (each["subnet"] for each in network["ipam"]["config"])
    assert (network["enable_ipv6"], ip_network(subnet).is_private) == (True, True)


def test_forms_cookies_invites_and_sockets_work_through_caddy(public):
    caddy = public.caddy
    with caddy.browser() as browser:
        password = dict.fromkeys(("password", "password1", "password2"), "six dice, no nerve")
        response = submit(browser, "/accounts/signup", username="Ada", **password)
        assert response.status_code == 302
        assert {c.name: c.secure for c in browser.cookies.jar}.items() >= {
            ("sessionid", True),
            ("csrftoken", True),
        }
        assert "max-age" in response.headers["strict-transport-security"]
        headers = {"Origin": caddy.url, "X-CSRFToken": browser.cookies["csrftoken"]}
        table = browser.post("/api/tables", json={}, headers=headers).json()
        assert f"{caddy.url}/t/{table['code']}" in browser.get(f"/t/{table['code']}").text
        cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}

    # The threaded client shares a TLS socket between two threads, and now and then hangs.
    async def player_from(origin):
        url = f"wss://localhost:{caddy.port}/ws/tables/{table['code']}"
        options = {"origin": origin, "additional_headers": cookie, "proxy": None}
        async with asyncio.timeout(PATIENCE), connect(url, ssl=caddy.trust, **options) as socket:
            while (message := json.loads(await socket.recv()))["type"] != "you":
                pass
            return message["player"]

    assert asyncio.run(player_from(caddy.url)) == table["seats"][0]["player"]
    assert asyncio.run(player_from(caddy.url.replace("https", "http"))) is None
    assert any("FARKEL_PUBLIC_URL" in server.log.read_text() for server in public.servers)


def test_a_wrong_host_or_origin_is_told_the_setting(public):
    plain = f"http://127.0.0.1:{public.caddy.plain_port}/"
    wrong_host = http.get(plain, headers={"Host": "other.example"})
    with public.caddy.browser() as browser:
        wrong_origin = submit(browser, "/accounts/login", headers={"Origin": "https://x.example"})
    assert (wrong_host.status_code, wrong_origin.status_code) == (400, 403)
    assert all("FARKEL_PUBLIC_URL" in response.text for response in (wrong_host, wrong_origin))


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/" + "x" * 17_000, {}),
        ("/", {"Cookie": "a=" + "x" * 17_000}),
        ("/", {"Cookie": "a=" + "x" * 900_000}),
        ("/", {f"X-{n}": "x" * 1000 for n in range(900)}),
        ("/", {f"X-{n}": "x" for n in range(600)}),
    ],
    ids=["address", "cookie", "huge cookie", "long headers", "many headers"],
)
def test_a_request_that_is_too_long_is_answered_so_caddy_keeps_its_processes(public, path, headers):
    caddy = public.caddy
    logged = caddy.log.read_text().count("error")
    with caddy.browser() as browser:
        refused = browser.get(path, headers=headers)
        assert (refused.status_code, "16,384 bytes" in refused.json()["message"]) == (400, True)
        assert browser.get("/rules").status_code == 200
    assert caddy.log.read_text().count("error") == logged


def test_a_request_that_gets_no_reply_takes_no_process_out_of_the_pool(tmp_path):
    with (
        HangsUp() as one,
        HangsUp() as other,
        Caddy(tmp_path).before([one, other]) as caddy,
        caddy.browser() as browser,
    ):
        assert browser.post("/hang-up", content="x").status_code == 502
        # One that had been taken out would leave all of these to the other.
        served_by = {browser.get("/").text for _ in range(30)}
        assert served_by == {str(one.port), str(other.port)}


def test_a_table_s_sockets_meet_in_one_process_and_move_when_that_stops(tmp_path):
    def served_by(table):
        asked = (f"/ws/tables/{table}{query}" for query in ("", "?language=de", "?language=es"))
        return {browser.get(path).text for path in asked}

    with (
        HangsUp() as one,
        HangsUp() as other,
        Caddy(tmp_path).before([one, other]) as caddy,
        caddy.browser() as browser,
    ):
        homes = {table: served_by(table) for table in range(40)}
        assert set(map(frozenset, homes.values())) == {
            frozenset([str(process.port)]) for process in (one, other)
        }
        one.__exit__()
        assert all(served_by(table) == {str(other.port)} for table in homes)


def test_a_frozen_process_is_passed_over_and_then_taken_back(public):
    def answers(patience):
        try:
            return browser.get("/socket-check", timeout=patience).is_success
        except httpx.TimeoutException:
            return False

    first, second = (server.process for server in public.servers)
    with ThreadPoolExecutor(12) as pool, public.caddy.browser() as browser:
        with frozen(first):
            # Some of these go to it before Caddy can know.
            early = [pool.submit(answers, 90) for _ in range(12)]
            assert all(visit.result() for visit in early)
            until(lambda: all(answers(2) for _ in range(20)), "Caddy to pass it over")
        with frozen(second):
            until(lambda: answers(2), "Caddy to take it back")
    until(lambda: all(server.is_ready() for server in public.servers))


def test_a_visitor_is_known_by_their_own_address_whatever_they_claim(public):
    with public.caddy.browser("127.0.0.7") as browser:
        claim = {"X-Forwarded-For": "203.0.113.9"}
        submit(browser, "/accounts/login", headers=claim, username="nobody", password="wrong")
    assert public.backstage.sql("SELECT host(ip_address) FROM axes_accessattempt") == [
        ("127.0.0.7",)
    ]


def test_metrics_need_their_token_and_count_what_happens(public):
    def scrape():
        text = public.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
        return {(s.name, *s.labels.values()): s.value for s in samples}

    before = scrape()
    public.started("Ada", "Ben")
    after = scrape()
    assert after["farkel_tables", "playing"] == before["farkel_tables", "playing"] + 1
    until(lambda: scrape()["farkel_sockets",] == 1)
    handled = ("farkel_socket_message_seconds_count",)
    assert after[handled] > before[handled]
    assert after["farkel_http_request_seconds_count", "200"] > 0
    assert after["farkel_healthy", "redis"] == 1
    assert public.get("/metrics", headers={"Authorization": "Bearer no"}).status_code == 401
    with public.caddy.browser() as browser:
        assert browser.get("/metrics").status_code == 404


def test_health_follows_the_deadline_runner_the_database_and_redis(public, services, postgres):
    def failing(*parts):
        def is_so():
            response = public.get("/healthz", headers={"Host": "web1:8000"})
            found = tuple(part for part, works in response.json().items() if not works)
            return (found, response.status_code) == (parts, 503 if parts else 200)

        until(is_so, f"health to be wrong in {parts}")

    public.expects_tracebacks = True
    assert passes_its_health_check(services, public.servers[0])
    late, _ = public.started("Ada", "Ben")
    with deadline_overdue(public, late.code):
        failing("deadlines")
    failing()

    name = public.backstage.database.rpartition("/")[2]
    with psycopg.connect(postgres.url(), autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
        admin.execute(cut, [name])
        with ThreadPoolExecutor() as pool:
            link = pool.submit(public.get, f"/t/{late.code}/continue/ONE-USE")
            failing("database", "deadlines")
        assert link.result().status_code >= 500
        log = public.servers[0].log.read_text()
        assert ("/continue/[hidden]" in log, "ONE-USE" in log) == (True, False)
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    failing()

    public.redis.stop()
    failing("redis")
    assert not passes_its_health_check(services, public.servers[0])
    with public.caddy.browser() as browser:
        assert browser.get("/rules").status_code == 200
    public.redis.start()
    failing()


def test_an_upgrade_finishes_the_move_in_flight_and_keeps_visitors_waiting(public):
    mover, other = public.started("Ada", "Ben", rules={"target": 1000})
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'games_change'::regclass"
    with moves_held_up(public):
        roll = mover.send("roll", version=mover.table["version"], keep=[])
        until(lambda: public.backstage.sql(waiting), "the move to reach the database")
        for server in public.servers:
            server.process.terminate()
        until(lambda: not any(is_listening(server.port) for server in public.servers))
    ack = mover.reply(roll)
    assert ack["type"] == "ack"
    for socket in (mover, other):
        with pytest.raises(ConnectionClosed) as closed:
            socket.next("nothing more")
        assert closed.value.rcvd.code == 1012
    assert [server.process.wait(PATIENCE) for server in public.servers] == [0, 0]

    with ThreadPoolExecutor() as pool, public.caddy.browser() as browser:
        page = pool.submit(browser.get, f"/t/{mover.code}")
        for server in public.servers:
            server.launch()
        assert page.result().status_code == 200
    until(lambda: all(server.is_ready() for server in public.servers))
    back = [socket.guest.join(mover.code) for socket in (mover, other)]
    assert back[0].table["version"] == ack["version"]
    assert play_out(back)["status"] == "finished"
