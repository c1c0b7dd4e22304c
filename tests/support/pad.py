"""A person who keeps a score pad."""

import re

from playwright.sync_api import expect

FAMILY = ("Ada", "Ben", "Cleo", "Dev", "Gran")


class Keeper:
    def __init__(self, visitor):
        self.visitor = visitor

    def __getitem__(self, selector):
        return self.visitor[selector]

    def start(self, *names, rules=""):
        self.visitor.go(f"/pad?{rules}")
        for number, name in enumerate(names, 1):
            self[f"#id_player_{number}"].fill(name)
        self.visitor.press("Start scoring")
        self.visitor.live()
        return self

    def tap(self, *amounts):
        for points in amounts:
            amount = re.compile("^" + f"{points:,}".replace(",", r"\D?") + "$")
            self["#pad-amounts"].get_by_role("button", name=amount).click()
        return self

    def keep(self, faces):
        for face in faces:
            self[f"#pad-face-{face}"].click()
        return self

    def enter(self, *amounts):
        """A turn, without waiting for the server. With no amounts, a farkel."""
        self.tap(*amounts)["#pad-bank" if amounts else "#pad-farkel"].click()
        return self

    def play(self, *turns):
        for amounts in turns:
            before = self.visitor.version
            self.enter(*amounts).visitor.reach(before + 1)
        return self

    def correct(self, row, column):
        self.visitor.page.get_by_role(
            "button", name=self.visitor.named("Score sheet")
        ).first.click()
        self[f"#sheet tbody tr:nth-child({row}) td:nth-of-type({column}) a"].click()
        return self

    def hand_over(self, seat, phone):
        """Let another phone take a seat. Returns whoever holds that."""
        phone.visit(self.visitor.code)["#open-claim"].click()
        phone["#claim-list button"].nth(seat).click()
        self.visitor.press("Allow")
        expect(phone["#pad-keys"]).to_be_visible()
        return Keeper(phone)

    def sees_scores(self, *scores):
        expect(self["#seats .score"]).to_have_text([f"{score:,}" for score in scores])
        return self
