"""Deleting what nobody will miss. Games that were played are kept for good."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef
from django.utils import timezone

from farkelsite.accounts import lockout, visits
from farkelsite.accounts.models import Player
from games.analysis import auto_solve
from games.jobs.queue import job
from games.models import JobLane, Look
from games.players import account_changes
from games.players.player_rows import POLICIES, rows_naming
from games.tables import durations
from games.tables.changes import Tables
from games.tables.storage.in_bulk import delete_unused_rooms

_EVERY = timedelta(hours=1)


@job("sweep", JobLane.HEAVY)
def sweep(tables: Tables) -> None:
    """A process enqueues it on starting, and from then on it enqueues itself."""
    now = timezone.now()
    sweep.enqueue_at(now + _EVERY)
    account_changes.finish_interrupted(tables)
    delete_unused_rooms(closed_before=now - durations.CLOSED_ROOM_LIFE)
    ties = [rows_naming(key, OuterRef("pk")) for key, how in POLICIES.items() if how.keeps_guest]
    seen_before = now - durations.UNSEATED_GUEST_LIFE - visits.PRECISION
    guests = Player.objects.filter(username=None, last_seen_at__lt=seen_before)
    # Deleting a banned guest would lift the ban.
    guests = guests.exclude(pk__in=Player.objects.banned())
    guests.filter(*(~Exists(rows) for rows in ties)).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    Look.objects.filter(until__lt=now - _EVERY).delete()
    lockout.forget_old_attempts()
    auto_solve.forget_old_failures_and_addresses()
