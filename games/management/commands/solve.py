from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.management.commands._house_rules import add_rules_arguments, rules_from
from games.runtime.site_advisor import SOLVED_DIR
from games.strategy.solving import store
from games.strategy.solving.solver import Unsolvable, positions_in, solve


class Command(BaseCommand):
    help = "Solve a rule set for two players, so that its win chances and hints are exact."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_rules_arguments(parser)
        parser.add_argument("--force", action="store_true", help="solve even if there is a table")

    def handle(self, *args: Any, **options: Any) -> None:
        rules = rules_from(options)
        if not options["force"] and store.find(rules, SOLVED_DIR):
            self.stdout.write("These rules are already solved.")
            return
        quiet = not options["verbosity"]
        try:
            # Before the work, so that a folder that can't be made wastes none of it.
            SOLVED_DIR.mkdir(exist_ok=True)
            with tqdm(
                total=positions_in(rules), unit=" positions", leave=False, disable=quiet
            ) as bar:
                table = solve(rules, bar.update)
            path = store.save(SOLVED_DIR, rules, table)
        except (Unsolvable, OSError) as problem:
            raise CommandError(problem) from problem
        except KeyboardInterrupt:
            raise CommandError("Stopped. Nothing was saved.", returncode=130) from None
        self.stdout.write(f"The first of two perfect players wins {table[0, 0]:.4%}.")
        self.stdout.write(f"Saved {path}")
