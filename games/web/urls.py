from django.urls import path, re_path

from games.web import home, new_table, rules, table

urlpatterns = [
    path("", home.home, name="home"),
    path("join", home.join, name="join"),
    path("new", new_table.new_table, name="new_table"),
    re_path(r"^t/(?P<code>[^/]+)/?$", table.table, name="table"),
    path("watch", table.watch, name="watch"),
    path("rules", rules.rules, name="rules"),
]
