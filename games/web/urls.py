from django.urls import include, path

from games.web import admin, home, you
from games.web.accounts import keep_links
from games.web.code_guard import guard_code
from games.web.profiles import leaderboard, my_games, profile
from games.web.review import downloads
from games.web.review import pages as review
from games.web.table import handover, knock, new_pad, new_table, next_game, table_settings
from games.web.table import pages as table

_under_a_table = [
    path("settings", guard_code(table_settings.table_settings), name="table_settings"),
    path("knock", guard_code(knock.knock), name="knock"),
    path("claim", guard_code(handover.claim), name="claim"),
    path("continue", guard_code(handover.link, as_json=True), name="handover_link"),
    path("continue/<token>", guard_code(handover.follow), name="continue"),
    path("next", guard_code(next_game.next_game, as_json=True), name="next_game"),
    path("story", guard_code(review.story), name="story"),
    path("review", guard_code(review.review), name="review"),
    path("review/analysis", guard_code(review.analysis, as_json=True), name="review_analysis"),
    path("record.json", guard_code(downloads.record_file), name="record_file"),
    path("scores.csv", guard_code(downloads.score_sheet_file), name="score_sheet_file"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("join", home.join, name="join"),
    path("new", new_table.new_table, name="new_table"),
    path("pad", new_pad.new_pad, name="new_pad"),
    path("watch", table.watch, name="watch"),
    path("", include("games.web.rules.urls")),
    path("", include("games.web.computer.urls")),
    path("", include("games.web.daily.urls")),
    path("", include("games.web.practice.urls")),
    path("tournaments/", include("games.web.tournaments.urls")),
    path("t/<code>", guard_code(table.table), name="table"),
    path("t/<code>/", include(_under_a_table)),
    path("accounts/keep", keep_links.manage, name="keep_link"),
    path("keep", keep_links.paste, name="paste_keep_link"),
    path("keep/<token>", keep_links.use, name="use_keep_link"),
    path("", include("games.web.notifications.urls")),
    path("accounts/", include("games.web.accounts.urls")),
    path("you", you.you, name="you"),
    path("games", my_games.my_games, name="my_games"),
    path("", include("games.web.people.urls")),
    path("players/<uuid:player_id>", profile.profile_by_id, name="profile_by_id"),
    path("players/<path:name>", profile.profile, name="profile"),
    path("leaderboard", leaderboard.leaderboard, name="leaderboard"),
    path("admin/", admin.site.urls),
]
