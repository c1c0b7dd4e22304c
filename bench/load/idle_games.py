"""`python -m bench.load.idle_games N`: add N games over days, among a tenth as many people."""

import sys

import django


def main(number: int) -> None:
    django.setup()
    from bench.history import History

    history = History()
    history.add_players(number // 10 + 2)
    history.add_idle_games(number)


if __name__ == "__main__":
    main(int(sys.argv[1]))
