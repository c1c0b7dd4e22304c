import re
import shutil
import subprocess
import sys

from tests.support.client import play_out
from tests.support.services import need
from tests.support.site import ROOT, Site


def test_an_installed_wheel_plays_a_game_outside_the_checkout(tmp_path):
    def uv(*arguments):
        program = need(shutil.which("uv") or shutil.which(ROOT / ".tools/bin/uv"), "uv")
        subprocess.run([program, "--quiet", *arguments], cwd=ROOT, check=True)

    uv("build", "--wheel", "--out-dir", tmp_path)
    uv(
        "export",
        "--frozen",
        "--no-dev",
        "--no-emit-project",
        "--no-hashes",
        "-o",
        tmp_path / "locked.txt",
    )
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    [wheel] = tmp_path.glob("*.whl")
    uv(
        "pip",
        "install",
        "--python",
        tmp_path / "venv",
        "--constraint",
        tmp_path / "locked.txt",
        wheel,
    )

    with Site(
        tmp_path, command=[str(tmp_path / "venv/bin/farkel"), "serve", "--port", "{port}"]
    ) as site:
        players = site.started("Ada", "Ben", rules={"target": 1000})
        assert play_out(players)["status"] == "finished"
        assets = re.findall(r'"(/static/[^"#]+)', site.get(f"/t/{players[0].code}").text)
        assert {site.get(asset).status_code for asset in set(assets)} == {200}
