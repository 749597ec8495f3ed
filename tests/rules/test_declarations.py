"""A house rule is declared in every place that it must be, and each package lists its modules."""

import pkgutil
import re

import pytest

from kcorner import core
from kcorner.core.cards import KING
from kcorner.games import kings, liverpool
from kcorner.games.liverpool.presets import CARD_VALUES


@pytest.mark.parametrize("game", [kings, liverpool], ids=["kings", "liverpool"])
def test_each_option_is_a_field_of_the_rules_and_is_offered_by_a_preset(game):
    offered = set()
    for preset in game.PRESETS.values():
        offered.update(preset.defaults)
    assert offered == set(game.OPTIONS)
    assert offered <= set(game.Rules._fields)


@pytest.mark.parametrize("name", CARD_VALUES)
def test_a_scale_of_card_values_has_every_rank_and_its_joker_is_explained(name):
    scale = CARD_VALUES[name]
    assert len(scale.ace_to_king) == KING
    assert f"{scale.joker} under {name}" in liverpool.OPTIONS["joker_cost"].auto


@pytest.mark.parametrize("package", [core, kings, liverpool], ids=lambda package: package.__name__)
def test_a_packages_docstring_says_what_each_module_does(package):
    listed = re.findall(r"(?m)^ *([a-z_]+)  +\S", package.__doc__)
    modules = [module.name for module in pkgutil.iter_modules(package.__path__)]
    assert sorted(listed) == sorted(modules)
