from django.urls import include, path, re_path

from games.web import home, new_table, review, rules, table

urlpatterns = [
    path("", home.home, name="home"),
    path("join", home.join, name="join"),
    path("new", new_table.new_table, name="new_table"),
    re_path(r"^t/(?P<code>[^/]+)/?$", table.table, name="table"),
    re_path(r"^t/(?P<code>[^/]+)/review/?$", review.review, name="review"),
    path("t/<code>/review/analysis", review.analysis, name="review_analysis"),
    path("t/<code>/record.json", review.record_file, name="record_file"),
    path("t/<code>/scores.csv", review.score_sheet_file, name="score_sheet_file"),
    path("t/<code>/", include("games.web.table_urls")),
    path("watch", table.watch, name="watch"),
    path("rules", rules.rules, name="rules"),
]
