from django.urls import path

from games.web.code_guard import guard_code
from games.web.tournaments import organise, page, results

urlpatterns = [
    path("new", organise.new_tournament, name="new_tournament"),
    path("new/outline", organise.outline, name="tournament_outline"),
    path("<code>", guard_code(page.tournament), name="tournament"),
    path("<code>/games", guard_code(results.games), name="tournament_games"),
    path("<code>/standings.csv", guard_code(results.standings_file), name="standings_file"),
]
