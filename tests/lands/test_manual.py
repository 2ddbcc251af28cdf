"""The manual's examples load, and it leaves nothing out."""

import re
from pathlib import Path

import pytest

from manakit import Model
from manakit_core.cards import effects, rules
from manakit_core.definitions import schema

PAGES = [Path(__file__).parents[2] / "docs" / name for name in ("card-definitions.md", "rule-language.md")]
MANUAL = "".join(page.read_text(encoding="utf-8") for page in PAGES)
EXAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_example_loads(define, bundled, example):
    mine = define(example)
    new = set(mine.names()) - set(bundled.names())
    assert new and all(mine.play(mine.card(name)).family != "unknown" for name in new)


def test_the_example_pattern_reads_a_land(define, invent):
    mine = define(next(example for example in EXAMPLES if "patterns" in example))
    land = invent(
        "This land enters tapped unless you control a Cave.\n{T}: Add {R}.\nGlimmer 2", definitions=mine
    )
    assert (land.family, land.approximate) == ("cave-check", None)


def test_every_key_and_behaviour_is_named(plugins):
    behaviors = [offer.value for offer in plugins.offers("land_behaviors")]
    kinds = [offer.value for offer in plugins.offers("rule_kinds")]
    found = [*vars(rules).values(), *vars(effects).values(), *vars(schema).values(), *kinds]
    found += [behavior.Options for behavior in behaviors]
    models = [model for model in found if isinstance(model, type) and issubclass(model, Model)]
    words = {key for model in models for key in model.model_fields} | {
        each.name for each in behaviors + kinds
    }
    assert {word for word in words if f"`{word}`" not in MANUAL} == set()
