from datetime import date

from django.urls import path, register_converter

from games.daily import dates
from games.web.daily import pages


class _DateConverter:
    regex = dates.PATTERN
    to_python = staticmethod(dates.read_date)
    to_url = staticmethod(date.isoformat)


register_converter(_DateConverter, "date")

urlpatterns = [
    path("daily", pages.daily, name="daily"),
    path("daily/<date:day>", pages.daily, name="daily"),
]
