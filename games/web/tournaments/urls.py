from django.urls import path

from games.web.limited import guard_code
from games.web.tournaments import organise, page

urlpatterns = [
    path("new", organise.new_tournament, name="new_tournament"),
    path("<code>", guard_code(page.tournament), name="tournament"),
]
