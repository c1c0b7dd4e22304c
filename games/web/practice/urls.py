from django.urls import path

from games.web.code_guard import guard_code
from games.web.practice import pages, try_again

urlpatterns = [
    path("practice", pages.practice, name="practice"),
    path("practice/<int:question_id>", pages.answer, name="practice_answer"),
    path("practice/<int:question_id>/<move_code>", pages.verdict, name="practice_verdict"),
    path("t/<code>/again", guard_code(try_again.try_again), name="try_again"),
]
