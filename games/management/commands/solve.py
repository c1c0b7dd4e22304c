from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.management.commands._house_rules import add_rules_arguments, rules_from, solved_dir
from games.strategy import store
from games.strategy.solver import Unsolvable, positions_in, solve


class Command(BaseCommand):
    help = "Solve a rule set for two players, so that its win chances and hints are exact."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_rules_arguments(parser)
        parser.add_argument("--force", action="store_true", help="solve even if there is a table")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, folder = rules_from(options), solved_dir()
        if not options["force"] and store.find(rules, folder):
            self.stdout.write("These rules are already solved.")
            return
        quiet = not options["verbosity"]
        try:
            with tqdm(
                total=positions_in(rules), unit=" positions", leave=False, disable=quiet
            ) as bar:
                table = solve(rules, bar.update)
            path = store.save(folder, rules, table)
        except (Unsolvable, OSError) as problem:
            raise CommandError(problem) from problem
        self.stdout.write(f"The first of two perfect players wins {table[0, 0]:.4%}.")
        self.stdout.write(f"Saved {path}")
