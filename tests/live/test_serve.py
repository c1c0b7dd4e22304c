import re
import socket
import stat
import subprocess
from pathlib import Path

import pytest

from farkelsite.serve import _welcome
from tests.support.backstage import Backstage
from tests.support.client import play_out
from tests.support.deployment import run_farkel
from tests.support.services import free_port
from tests.support.site import FARKEL, Site, environment


def serve(folder, *flags, **settings):
    command, env = [*FARKEL, "serve", *flags], environment(folder, **settings)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


def test_it_prints_its_address_and_keeps_its_key_private(laptop):
    server = laptop.servers[0]
    assert f"Farkel is running at {server.url}" in server.log.read_text()
    assert stat.S_IMODE((server.folder / "data/secret_key").stat().st_mode) == 0o600
    assert stat.S_IMODE((server.folder / "data").stat().st_mode) == 0o700


def test_debug_is_off_and_static_files_are_served_for_good(laptop):
    assert "URLconf" not in laptop.get("/nowhere").text
    script = laptop.get(re.search(r'src="(/static/[^"]+\.js)"', laptop.get("/").text)[1])
    assert script.headers["content-type"].startswith("text/javascript")
    assert "immutable" in script.headers["cache-control"]


def test_pages_and_static_files_are_compressed_for_those_who_ask(laptop):
    joined = re.search(r'href="(/static/[^"]+\.css)"', laptop.get("/").text)[1]
    style = joined.partition("joined/")[0] + "css/site/base.css"
    for path in ("/rules", joined, style):
        small = laptop.get(path, headers={"Accept-Encoding": "gzip, br"})
        plain = laptop.get(path, headers={"Accept-Encoding": "identity"})
        assert small.num_bytes_downloaded < plain.num_bytes_downloaded / 2
        assert "Accept-Encoding" in plain.headers["vary"]
    assert small.text == plain.text
    assert laptop.get(style, headers={"If-None-Match": small.headers["etag"]}).status_code == 304


def test_a_second_process_without_redis_is_refused_with_the_reason(laptop):
    result = serve(laptop.servers[0].folder, "--port", str(free_port()))
    [line] = result.stderr.splitlines()
    assert (result.returncode, "Without Redis" in line) == (1, True)


def test_the_deployment_checks_pass_under_an_https_url(tmp_path):
    command = ["check", "--deploy", "--fail-level", "WARNING"]
    result = run_farkel(tmp_path, *command, FARKEL_PUBLIC_URL="https://farkel.example.org")
    assert result.returncode == 0, result.stderr


def test_health_is_reported_and_metrics_are_off(laptop):
    assert laptop.get("/healthz").json() == {"database": True, "redis": None, "deadlines": True}
    assert laptop.get("/metrics").status_code == 404


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = serve(tmp_path, "--port", str(port))
    [line] = result.stderr.splitlines()
    assert (result.returncode, line.startswith(f"Port {port} is already in use")) == (1, True)


@pytest.fixture(scope="module")
def unusable_databases(postgres):
    """URLs, by a word of what PostgreSQL's client says of each."""
    rules = Path(postgres.folder, "pg_hba.conf")
    rules.write_text(f"host all guarded 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
    Backstage(postgres.url()).sql("SELECT pg_reload_conf()")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        yield {
            "refused": f"postgres://farkel:hunter2@127.0.0.1:{free_port()}/farkel",
            "timeout": f"postgres://farkel:hunter2@127.0.0.1:{silent.getsockname()[1]}/farkel",
            "password": f"postgres://guarded:hunter2@127.0.0.1:{postgres.port}/postgres",
            "does not exist": f"postgres://farkel:hunter2@127.0.0.1:{postgres.port}/missing",
        }


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("serve --port {port}", "refused"),
        ("worker", "password"),
        ("migrate", "timeout"),
        ("backup -", "does not exist"),
        ("createsuperuser", "refused"),
    ],
)
def test_a_database_that_cannot_be_used_gets_one_line_that_names_the_setting(
    tmp_path, redis, unusable_databases, command, cause
):
    settings = {"DATABASE_URL": unusable_databases[cause], "REDIS_URL": redis.url}
    arguments = command.format(port=free_port()).split()
    result = run_farkel(tmp_path, *arguments, stdin=b"", FARKEL_SECRET_KEY="key", **settings)
    [line] = result.stderr.decode().splitlines()
    assert result.returncode == 1
    assert ("DATABASE_URL" in line, cause in line, "hunter2" in line) == (True, True, False)


def test_runserver_plays_a_game_from_an_empty_data_folder(tmp_path):
    with Site(tmp_path, command=[*FARKEL, "runserver", "--noreload", "{port}"]) as site:
        [ada] = site.seated("Ada", rules={"target": 1000})
        ada.do("add_bot", level="easy")
        ada.do("start")
        assert play_out([ada])["status"] == "finished"


def test_only_a_server_that_phones_cannot_reach_says_how_to_let_them_in():
    advised = ["add --host" in _welcome(host, 8000) for host in ("127.0.0.1", "0.0.0.0", "::")]
    assert advised == [True, False, False]


def test_the_manifest_has_its_own_type(laptop):
    [path] = re.findall(r'rel="manifest" href="(.+?)"', laptop.get("/").text)
    assert laptop.get(path).headers["content-type"] == "application/manifest+json"
