from daphne.management.commands.runserver import Command as DaphneCommand

from farkelsite.schema import migrate


class Command(DaphneCommand):  # type: ignore[misc]
    def check_migrations(self) -> None:
        """Apply them, as `farkel serve` does, so that a fresh clone just runs."""
        migrate()
