"""Pushing a notice: one job for each device, so that no device waits for another."""

import json
from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.templatetags.static import static
from django.utils import timezone

from games.jobs.queue import job
from games.models import JobLane, PushDevice
from games.notifications import devices, looking, push_service
from games.notifications.notices import NOTICES, Notice, Occasion
from games.notifications.push_service import Push
from games.protocol.refusals import NotFound
from games.tables.changes import Tables
from games.tables.storage.by_player import turns_waiting_for
from games.tables.storage.loading import load

_LOOK_AGAIN_AFTER = timedelta(seconds=4)
# How long a push service keeps news of a live table for a phone that is off.
_LIVE_NEWS_LASTS = timedelta(hours=1)


class _NotYet(Exception):
    pass


def ask_for(
    players: Collection[UUID], notice: Notice, code: str, detail: str, wait: timedelta
) -> None:
    # Someone who looks at the table after this is not told, unless it is of a turn still to play.
    news_since = "" if notice.awaits == "turn" else timezone.now().isoformat()
    about = {"notice": notice.name, "code": code, "detail": detail, "news_since": news_since}
    for device in PushDevice.objects.filter(player__in=players).values_list("pk", flat=True):
        send_push.enqueue_at(timezone.now() + wait, device=str(device), **about)


@job("send_push", JobLane.PUSH)
async def send_push(tables: Tables, device: str, **about: str) -> None:
    thread = tables.threads.pushes
    try:
        push = await thread.run(_prepare, tables, device, **about)
        if push and not await push_service.deliver(push):
            await thread.run(PushDevice.objects.filter(pk=device).delete)
    except (_NotYet, push_service.Crowded):
        again = timezone.now() + _LOOK_AGAIN_AFTER
        await thread.run(send_push.enqueue_at, again, device=device, **about)


def _prepare(
    tables: Tables, device_id: str, notice: str, code: str, detail: str, news_since: str
) -> Push | None:
    """None if it is no longer wanted."""
    active = PushDevice.objects.filter(player__is_active=True).select_related("player")
    device = active.filter(pk=device_id).first()
    if device is None or not (service := devices.service_of(device.endpoint)):
        return None
    try:
        occasion = Occasion(load(code), device.player_id, detail, tables.clock.read())
    except NotFound:
        return None
    words = NOTICES[notice].words(occasion, device.player.language or device.language)
    if words is None:
        return None
    if news_since and looking.has_looked(
        device.player_id, code, datetime.fromisoformat(news_since)
    ):
        return None
    if looking.is_looking(device.player_id, code):
        raise _NotYet
    table = occasion.state.table
    # Each round's call takes the place of the last.
    tag = table.tournament_id or code
    payload = words._asdict() | {
        "url": table.get_absolute_url(),
        "tag": tag,
        "icon": static("img/icon-192.png"),
        "awaits": NOTICES[notice].awaits,
        "waiting": turns_waiting_for(device.player_id).count(),
    }
    lasts = timedelta(days=table.turn_days) if table.turn_days else _LIVE_NEWS_LASTS
    return push_service.seal(device, service, json.dumps(payload, ensure_ascii=False), tag, lasts)
