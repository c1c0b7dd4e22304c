import re
from dataclasses import replace

import pytest
from django.http import QueryDict
from hypothesis import given

from games.engine import CLASSIC, PRESETS, Rules
from games.engine.rules import CHOICES, COUNT_RANGES, POINT_RANGES, SWITCHES, in_effect
from games.models import Table
from games.strategy.solving.store import SHIPPED
from games.tables.setup import Setup
from games.web.rules.house_rules import RulesForm, rules_query, typed_value
from games.web.rules.questions import GAME_LENGTHS, GROUPS, LENGTH, Choice
from games.web.table.new_table import SetupForm
from games.wording.rules import rules_in_a_line
from tests.engine.strategies import rule_sets

pytestmark = pytest.mark.django_db


def open_with(client, **fields):
    return client.post("/new", {"name": "Ada", "max_seats": 8} | fields)


def hidden_in(page):
    return set(re.findall(r'data-question="(\w+)"[^>]* hidden>', page))


def shown(response):
    return response.context["form"].house_rules.rules()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_table_stores_the_whole_of_its_preset(client, preset):
    open_with(client, preset=preset, coach="on")
    table = Table.objects.get()
    assert (table.rules, table.coach) == (PRESETS[preset].to_json(), True)


def test_every_field_can_be_edited(client):
    page = client.get("/new").text
    assert [name for name in CLASSIC.to_json() if f'name="{name}"' not in page] == []
    assert re.findall(r'name="preset" value="(\w+)"', page) == list(PRESETS)


@pytest.mark.parametrize(
    "typed",
    ["12,000", "12 000", "12.000", " 12000 ", "12\u202f000", "12'000", "１２，０００", "١٢٠٠٠"],
)
def test_numbers_are_read_as_people_type_them(client, typed):
    open_with(client, target=typed)
    assert Table.objects.get().rules["target"] == 12000


@pytest.mark.parametrize(
    ("field", "typed", "problem"),
    [
        ("target", "55,000", "Points to win must be from 1,000 to 50,000."),
        ("target", "9" * 5000, "Points to win must be a whole number"),
        ("opening", "-50", "First bank must be from 0 to 2,000."),
        ("rounds", "31", "Rounds to play must be from 1 to 30."),
        ("rounds", "ten", "Rounds to play must be a whole number, such as 10."),
        ("low_straight", "10,050", "Low straight must be from 0 to 10,000."),
        ("straight", "1,234", "Straight must be a multiple of 50."),
        ("straight", "50.0", "Straight must be a whole number"),
        ("three_pairs", "lots", "Three pairs must be a whole number"),
        ("three_pairs", "", "Three pairs must be a whole number"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_number_is_explained_beside_its_field_and_kept(client, field, typed, problem):
    page = open_with(client, min_bank="3 00", **{field: typed}).text
    assert re.search(f'id="id_{field}_error"[^>]*>{re.escape(problem)}', page)
    assert not typed or f'name="{field}" value="{typed}"' in page
    assert 'name="min_bank" value="3 00"' in page
    assert 'class="house-rules" open>' in page
    assert 'id="rules-banking" class="rule-group" open>' in page
    assert field not in hidden_in(page)
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"<b>jokers": "2"}, "“&lt;b&gt;jokers” is not a house rule."),
        ({"ending": "never"}, "Ending must be one of beat_leader, last_turn, sudden, "),
        ({"piggyback": "maybe"}, "Piggyback must be yes or no."),
        ({"dice_count": "7"}, "Number of dice must be from 5 to 6."),
        ({"preset": "poker"}, "Preset must be one of classic, "),
        ({"target": "1\x00"}, "must be a whole number"),
    ],
)
def test_an_unknown_field_or_word_is_named_in_a_form_and_in_a_link(client, fields, problem):
    assert problem in open_with(client, **fields).text
    assert problem in client.get("/new", fields).text
    assert problem in client.get("/rules", fields).text
    assert not Table.objects.exists()


def test_the_form_remembers_my_last_rules_but_a_link_comes_first(client):
    assert shown(client.get("/new")) == CLASSIC
    open_with(client, preset="zilch", target="5,000")
    assert shown(client.get("/new?public&fbclid=x")) == replace(PRESETS["zilch"], target=5000)
    assert shown(client.get("/new?opening=0")) == Rules(opening=0)


def test_one_link_serves_the_form_and_the_rules_page(client):
    query = "preset=+Boxed&Target=5.000&short_straights=YES&utm_source=mail"
    rules = replace(PRESETS["boxed"], target=5000, short_straights=True)
    page = client.get(f"/rules?{query}")
    assert shown(client.get(f"/new?{query}")) == page.context["rules"] == rules
    assert 'href="/new?preset=boxed&amp;target=5000&amp;short_straights=true"' in page.text
    assert ("High straight" in page.text, page.context["problems"]) == (True, [])


@given(rule_sets)
def test_any_rule_set_survives_a_link_and_the_form(rules):
    link, form = RulesForm(QueryDict(rules_query(rules))), RulesForm.showing(rules)
    assert (link.errors, in_effect(link.rules())) == ({}, in_effect(rules))
    assert (form.errors, form.rules()) == ({}, rules)


def test_the_newer_fields_are_read_from_a_link_as_people_write_them(client):
    query = (
        "ENDING=Rounds&rounds=+7&Dice_Count=５&piggyback=On&must_roll_hot_dice=1&full_house=1.500"
    )
    page = client.get(f"/new?{query}")
    chosen = {"ending": "rounds", "rounds": 7, "dice_count": 5, "full_house": 1500}
    assert shown(page) == Rules(piggyback=True, must_roll_hot_dice=True, **chosen)
    assert re.search(r'name="dice_count" value="5"[^>]* checked', page.text)


def test_each_field_is_asked_once_and_each_answer_offered_is_allowed():
    questions = [*LENGTH, *(question for group in GROUPS for question in group.questions)]
    assert sorted(question.field for question in questions) == sorted(CLASSIC.to_json())
    every = {**CHOICES, **dict.fromkeys(SWITCHES, (True, False)), "dice_count": (5, 6)}
    for question in questions:
        offered = {str(answer.value) for answer in question.answers}
        assert all(RulesForm({question.field: value}).is_valid() for value in offered)
        if isinstance(question, Choice):
            assert offered == set(map(typed_value, every[question.field]))


def test_a_question_that_does_not_apply_is_hidden_and_keeps_its_answer(client):
    open_with(client, dice_count="5", ending="rounds", target="3,000", three_pairs="600")
    page = client.get("/new")
    assert hidden_in(page.text) == {
        *("target", "straight", "three_pairs", "four_and_pair", "two_triplets"),
        *("low_straight", "high_straight", "four_of_a_kind", "five_of_a_kind", "six_of_a_kind"),
    }
    assert (shown(page).target, shown(page).three_pairs) == (3000, 600)


def test_only_a_game_of_rounds_can_be_for_one(client):
    problem = "“Just me” needs a game of rounds."
    assert problem in open_with(client, max_seats=1).text
    settings = open_with(client, max_seats=1, ending="rounds").url + "/settings"
    assert '<option value="1" selected>Just me' in client.get(settings).text
    assert problem in client.post(settings, {"max_seats": 1, "ending": "exact"}).text
    table = Table.objects.get()
    assert (table.max_seats, table.rules["ending"]) == (1, "rounds")
    assert client.post(settings, {"max_seats": 2, "ending": "exact"}).status_code == 302


def test_the_form_can_begin_from_a_table_and_change_nothing():
    setup = Setup(Rules(nothing=500), max_seats=3, public=True, decision_seconds=45, coach=True)
    form = SetupForm(setup=setup)
    sent = SetupForm({f.name: f.value() for f in (*form, *form.house_rules)}, setup=setup)
    assert sent.is_valid()
    assert sent.setup() == setup


def test_each_quick_choice_of_length_is_solved():
    assert all(Rules(target=target) in SHIPPED.values() for target in GAME_LENGTHS)


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        (CLASSIC, "Classic, to 10,000"),
        (Rules(target=4000, opening=0), "Classic, to 4,000, but no opening score"),
        (Rules(ending="rounds", target=4000), "Classic, 10 rounds"),
        (Rules(ending="rounds", rounds=1, dice_count=5), "Classic, 1 round, but five dice"),
        (
            Rules(multiples="flat", four_of_a_kind=0, dice_count=5),
            "Classic, to 10,000, but five dice; no four of a kind; five of a kind 2,000",
        ),
        (replace(PRESETS["zilch"], target=2500), "Zilch, to 2,500"),
        (
            replace(PRESETS["tavern"], target=10000, short_straights=False, ending="last_turn"),
            "Tavern, to 10,000, but no short straights; any bank in the last round",
        ),
    ],
)
def test_rules_are_described_from_the_nearest_preset(rules, line):
    assert rules_in_a_line(rules) == line


@pytest.mark.parametrize("preset", PRESETS)
def test_every_change_to_a_preset_has_words_of_its_own(preset):
    values = {**POINT_RANGES, **COUNT_RANGES, **CHOICES}
    prices = replace(PRESETS[preset], multiples="flat", short_straights=True, ending="rounds")
    changed = [
        replace(usual, **{field: value})
        for usual in (PRESETS[preset], prices)
        for field in CLASSIC.to_json()
        for value in values.get(field, (True, False))
    ]
    games = {tuple(in_effect(rules).items()) for rules in changed}
    assert len({rules_in_a_line(rules) for rules in changed}) == len(games)


def test_the_form_for_a_public_table_shows_the_clock_that_it_will_have(client):
    assert '<option value="60" selected>' in client.get("/new?public").text
    open_with(client, public="on")
    assert Table.objects.get().decision_seconds == 60
