"""What lies under a table's address."""

from django.urls import path

from games.web import handover
from games.web.knock import knock
from games.web.limited import guard_code
from games.web.table_settings import table_settings

urlpatterns = [
    path("settings", guard_code(table_settings), name="table_settings"),
    path("knock", guard_code(knock), name="knock"),
    path("claim", guard_code(handover.claim), name="claim"),
    path("continue", guard_code(handover.link, as_json=True), name="handover_link"),
    path("continue/<token>", guard_code(handover.follow), name="continue"),
]
