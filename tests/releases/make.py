"""Keep what a release stores: `python -m tests.releases.make CHECKOUT`.

CHECKOUT is a clone of the release in which `scripts/setup` has been run. The same scenes are played
on its server twice, on SQLite and on PostgreSQL. Once it is published, they are never made again.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import django
from django.apps import apps

from tests.releases import files
from tests.support.services import Postgres, dump
from tests.support.site import Site, environment
from tests.support.waiting import until


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--replace", action="store_true", help="if it is not yet published")
    options = parser.parse_args()
    checkout = options.checkout.resolve()
    project = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    if (release := files.HERE / project["version"]).exists() and not options.replace:
        sys.exit(f"{release} exists already. Add --replace only if it is not yet published.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    # This needs Django set up.
    from tests.releases.outside import outside_world

    with (
        tempfile.TemporaryDirectory() as scratch,
        Postgres() as postgres,
        outside_world() as outside,
    ):
        draft = Path(scratch, "draft")
        settings = outside.settings | {"FARKEL_AUTO_SOLVE": "on"}
        _keep(OldSite(checkout, Path(scratch, "sqlite"), **settings), draft, outside)
        settings["DATABASE_URL"] = postgres.new_database()
        _keep(OldSite(checkout, Path(scratch, "postgres"), **settings), draft, outside, postgres)
        shutil.copy(checkout / "examples/bot.py", draft)
        shutil.copy(checkout / "docs/interface.md", draft)
        shutil.rmtree(release, ignore_errors=True)
        shutil.move(draft, release)
    print(f"Wrote {release}.")


class OldSite:
    """A site that runs the release's code, with the release's own dependencies."""

    def __init__(self, checkout, folder, **settings):
        self.farkel = [str(checkout / ".venv/bin/python"), str(checkout / "manage.py")]
        self.folder, self.settings = folder, settings | {"PYTHONDONTWRITEBYTECODE": "1"}
        folder.mkdir()

    def run(self, *arguments):
        env = environment(self.folder, **self.settings)
        command = [*self.farkel, *arguments]
        done = subprocess.run(command, env=env, cwd=self.folder, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    def serving(self):
        command = [*self.farkel, "serve", "--port", "{port}"]
        return Site(self.folder, command=command, **self.settings)


def _keep(old, draft, outside, postgres=None):
    # These need Django set up.
    from tests.releases.later_scenes import NEW_RECORDS, LaterScenes
    from tests.releases.scenes import PROFILES, SOLVED_RULES
    from tests.releases.visits import Visits

    kept = draft / old.folder.name
    old.run("solve", "--rules", json.dumps(SOLVED_RULES))
    with old.serving() as site:
        answers = LaterScenes(site, outside.push.new_phone(), outside.mail).play()
        # A gentle stop would leave it time to review the last game.
        site.servers[0].kill()
    _require_every_model(site.backstage)
    if not answers.pop("review_was_due"):
        print(f"On {kept.name}, the last game was reviewed before the server stopped.")
    if postgres:
        files.write(kept / "dump.sql", dump(old.settings["DATABASE_URL"]))
    else:
        files.write(draft / "farkel.backup", old.run("backup", "-"))
    files.pack(old.folder / "data", kept / "data")

    # With its data saved, the release goes on to say what the outstanding review comes to.
    with old.serving() as site:
        visits = Visits(site, answers["people"], answers["codes"])
        what = "the last review. If the server was killed in the middle of it, just run this again"
        until(lambda: all(map(visits.is_reviewed, PROFILES)), what)
        answers["profiles"] = {name: visits.profile(name) for name in PROFILES}
        answers["downloads"] = {name: visits.download(name) for name in (*PROFILES, "Bea")}
        answers["review"] = visits.review("rated")
        if not postgres:
            (draft / "record.json").write_bytes(visits.record_file("rated"))
            for table in NEW_RECORDS:
                file = draft / f"records/{table.replace(' ', '_')}.json"
                files.write(file, visits.record_file(table))
    files.write(kept / "answers.json", json.dumps(answers, indent=1).encode())


def _require_every_model(backstage):
    for model in apps.get_models():
        ours = model._meta.app_label in ("accounts", "games")
        if ours and not backstage.sql(f"SELECT 1 FROM {model._meta.db_table} LIMIT 1"):
            sys.exit(f"No scene stores a {model.__name__}. Add one to later_scenes.py.")


if __name__ == "__main__":
    main()
