"""Someone who practises through the pages, with no browser."""

import re

from django.test import Client

from games.engine import Rules
from games.practice.problems import Problem, code_of
from tests.support.direct import Direct, run_jobs

SHORT = Rules(target=2500)


def played(*players, rules=SHORT, **setup):
    """They keep all that scores and bank as soon as they may, which is often a mistake."""
    return Direct.seated(*players, rules=rules, **setup).start().play_out()


class Learner:
    def __init__(self, player=None):
        self.player, self.client = player, Client()
        if player:
            self.client.force_login(player, "django.contrib.auth.backends.ModelBackend")

    def get(self, path="/practice"):
        return self.client.get(path)

    def once_searched(self, path="/practice"):
        self.get(path)
        run_jobs()
        return self.get(path)

    def send(self, page, move):
        """Fill in a question's form."""
        [action] = re.findall(r'<form id="question".*? action="(.+?)"', page.text)
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(.+?)"', page.text))
        return self.client.post(action, hidden | {"move": move}, follow=True)

    def answer(self, page, *, right):
        question = page.context["question"]
        return self.send(page, code_of(Problem.of(question).best) if right else question.tempting)

    def answer_next(self, *, right):
        """Returns the question."""
        page = self.get()
        self.answer(page, right=right)
        return page.context["question"]

    @property
    def progress(self):
        return self.get().context["progress"]
