from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.engine import MAX_SEATS
from games.engine.game import fewest_seats
from games.management.commands._house_rules import add_rules_arguments, rules_from
from games.runtime.site_advisor import advisor
from games.strategy.bots.arena import Endless, contest
from games.strategy.bots.levels import LEVELS
from games.strategy.bots.steady import points_a_turn


class Command(BaseCommand):
    help = "Play the bots against each other and report their win rates."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "levels",
            nargs="*",
            type=str.lower,
            metavar="LEVEL",
            help=f"{', '.join(LEVELS)}: one for each seat (default: expert steady)",
        )
        parser.add_argument("--games", type=int, default=1000, help="1000 unless given")
        parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same dice")
        add_rules_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        levels, games = options["levels"] or ["expert", "steady"], options["games"]
        rules = rules_from(options)
        fewest = fewest_seats(rules)
        if not fewest <= len(levels) <= MAX_SEATS or not set(levels) <= set(LEVELS):
            raise CommandError(f"Name {fewest} to {MAX_SEATS} seats from: {', '.join(LEVELS)}.")
        if games < 1:
            raise CommandError("--games must be at least 1.")
        if rules.ending != "rounds" and points_a_turn(rules) <= 0:
            raise CommandError("Under these rules even best play loses points, so games drag on.")
        quiet = not options["verbosity"]
        try:
            with tqdm(total=games, unit=" games", leave=False, disable=quiet) as bar:
                results = contest(rules, levels, games, advisor, options["seed"], bar.update)
        except Endless as problem:
            raise CommandError(problem) from problem
        if len(levels) == 1:
            mean = results[0].mean_score
            self.stdout.write(f"{levels[0]} scored {mean:,.0f} on average in {games:,} games")
            return
        for result in results:
            low, high = result.interval
            self.stdout.write(
                f"{result.level:6} won {result.rate:5.1%} of {games:,} games "
                f"(95% interval {low:.1%} to {high:.1%}; an even share is {result.fair_share:.1%})"
            )
