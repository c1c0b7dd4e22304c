from importlib import import_module

from django.apps import AppConfig

# Importing these registers their subscribers, jobs and receivers.
_REGISTERING = (
    "analysis.auto_solve",
    "analysis.reviews",
    "careers.results",
    "daily.results",
    "lobby.rematches",
    "notifications.telling",
    "players.looks",
    "players.reset_mail",
    "players.sweep",
    "practice.mistakes",
    "tables.storage.soundness",
    "tournaments.progress",
)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        import_module("games.tables.kinds").load_all()
        for module in _REGISTERING:
            import_module(f"games.{module}")
