from django.urls import path

from games.web.code_guard import guard_code
from games.web.computer import after_game, guided_turn

urlpatterns = [
    path("learn", guided_turn.learn, name="learn"),
    path("t/<code>/ladder", guard_code(after_game.standing, as_json=True), name="ladder"),
]
