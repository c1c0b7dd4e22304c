from django.urls import include, path, re_path

from games.web import home, new_table, review, rules, table
from games.web.limited import guard_code

urlpatterns = [
    path("", home.home, name="home"),
    path("join", home.join, name="join"),
    path("new", new_table.new_table, name="new_table"),
    re_path(r"^t/(?P<code>[^/]+)/?$", guard_code(table.table), name="table"),
    re_path(r"^t/(?P<code>[^/]+)/review/?$", guard_code(review.review), name="review"),
    path(
        "t/<code>/review/analysis",
        guard_code(review.analysis, as_json=True),
        name="review_analysis",
    ),
    path("t/<code>/record.json", guard_code(review.record_file), name="record_file"),
    path("t/<code>/scores.csv", guard_code(review.score_sheet_file), name="score_sheet_file"),
    path("t/<code>/", include("games.web.table_urls")),
    path("watch", table.watch, name="watch"),
    path("rules", rules.rules, name="rules"),
]
