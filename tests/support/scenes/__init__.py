"""Every page and every state of the table. A scene takes a `Tour`, and stops at each of its own."""

from tests.support.scenes import computer, daily, practice, reviewing, tournament_table, tournaments
from tests.support.scenes.game_night import a_game_night, a_host_who_has_gone, comings_and_goings
from tests.support.scenes.games import (
    a_full_table,
    a_game_for_two,
    a_table_of_namesakes,
    a_wait_for_a_match,
)
from tests.support.scenes.house_rules import a_game_alone, a_game_by_house_rules
from tests.support.scenes.keep_link import a_link_to_keep
from tests.support.scenes.notifications import being_called_back
from tests.support.scenes.over_days import a_game_over_days
from tests.support.scenes.pages import (
    a_forgotten_password,
    a_regular,
    a_site_in_trouble,
    an_empty_site,
)
from tests.support.scenes.people import old_friends
from tests.support.scenes.real_dice import a_game_with_real_dice
from tests.support.scenes.rule_sets import a_family_with_its_own_rules

# The empty site comes first, since the others fill it.
SCENES = (
    an_empty_site,
    a_game_for_two,
    a_game_by_house_rules,
    a_game_alone,
    a_game_over_days,
    being_called_back,
    a_game_night,
    comings_and_goings,
    a_host_who_has_gone,
    a_full_table,
    a_table_of_namesakes,
    a_game_with_real_dice,
    old_friends,
    a_regular,
    a_family_with_its_own_rules,
    a_forgotten_password,
    a_link_to_keep,
    *daily.SCENES,
    *computer.SCENES,
    *reviewing.SCENES,
    *practice.SCENES,
    *tournaments.SCENES,
    *tournament_table.SCENES,
    a_wait_for_a_match,
    a_site_in_trouble,
)
