import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support.accounts import Member
from tests.support.catalogues import said
from tests.support.client import play_out
from tests.support.services import need
from tests.support.site import ROOT, Site
from tests.support.waiting import until


def uv(*arguments, cwd=ROOT):
    program = need(shutil.which("uv") or shutil.which(ROOT / ".tools/bin/uv"), "uv")
    subprocess.run([program, "--quiet", *arguments], cwd=cwd, check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    uv("build", "--wheel", "--out-dir", folder := tmp_path_factory.mktemp("wheel"))
    return next(folder.glob("*.whl"))


def install(folder, *arguments):
    """Outside the checkout, where `[tool.uv]` counts for as little as it does with pip."""
    uv("venv", "--python", sys.executable, "venv", cwd=folder)
    uv("pip", "install", "--python", "venv", *arguments, cwd=folder)
    return [str(folder / "venv/bin/farkel"), "serve", "--port", "{port}"]


def play_a_game(site):
    players = site.started("Ada", "Ben", rules={"target": 1000})
    assert play_out(players)["status"] == "finished"
    assets = re.findall(r'"(/static/[^"#]+)', site.get(f"/t/{players[0].code}").text)
    assert {site.get(asset).status_code for asset in set(assets)} == {200}


def play_a_rated_game(site):
    members = [Member(site).sign_up(name) for name in ("Ada", "Ben")]
    lobbies = [member.socket(via=via) for via, member in enumerate(members)]
    for lobby in lobbies:
        lobby.do("queue", players=2)
    code, _ = (lobby.next("matched")["code"] for lobby in lobbies)
    ada, _ = (member.socket(f"/ws/tables/{code}", via) for via, member in enumerate(members))
    ada.until(lambda table: table["turn"]).do("resign")
    assert ada.table["seats"][0]["rating"]["after"]
    until(lambda: site.get(f"/t/{code}/review/analysis").status_code == 200, "the review")


def test_an_installed_wheel_plays_a_game_outside_the_checkout(wheel, tmp_path):
    locked = tmp_path / "locked.txt"
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "-o", locked)
    serve = install(tmp_path, "--constraint", locked, wheel)
    with Site(tmp_path, command=serve, FARKEL_AUTO_SOLVE="on") as site:
        play_a_game(site)
        page = site.get("/", headers={"Accept-Language": "de"}).text
        assert said("de", "Play with friends") in page
        catalogue = site.get(re.search(r'"(/languages/de/catalogue[^"]+)', page)[1])
        assert said("de", "Guest") in catalogue.text
        position = {"rules": {"target": 1000}, "scores": [0, 0]}
        until(lambda: site.post("/api/advice", position).json()["exact"], "the solve", patience=60)


def test_the_lowest_versions_allowed_play_on_both_databases(wheel, tmp_path, postgres, redis):
    # Named one by one, since beside a wheel uv would count only the wheel as direct.
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    no_compiler = ["--only-binary=:all:", "--no-binary=http-ece"]
    serve = install(tmp_path, "--resolution=lowest-direct", *no_compiler, wheel, *declared)
    assert list(tmp_path.glob("venv/**/[dD]jango-5.2.dist-info"))
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    for processes, settings in ((1, {}), (2, shared)):
        with Site(tmp_path, processes, serve, FARKEL_RATE_LIMITS="on", **settings) as site:
            play_a_game(site)
            play_a_rated_game(site)
            assert site.get("/api/openapi.json").status_code == 200
