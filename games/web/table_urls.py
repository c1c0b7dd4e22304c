"""What lies under a table's address."""

from django.urls import path

from games.web import handover
from games.web.table_settings import table_settings

urlpatterns = [
    path("settings", table_settings, name="table_settings"),
    path("claim", handover.claim, name="claim"),
    path("continue", handover.link, name="handover_link"),
    path("continue/<token>", handover.follow, name="continue"),
]
