"""Every run of manakit imports this module, so each hook imports what it offers."""

from pathlib import Path

from manakit import hookimpl


@hookimpl
def manakit_card_definitions() -> list[Path]:
    return [Path(__file__).with_name("cards.toml")]


@hookimpl
def manakit_rule_kinds() -> list[type]:
    from manakit_example.lands import Proliferate

    return [Proliferate]


@hookimpl
def manakit_land_behaviors() -> list[type]:
    from manakit_example.lands import Bastion

    return [Bastion]


@hookimpl
def manakit_strategies() -> list[type]:
    from manakit_example.strategy import TappedFirst

    return [TappedFirst]


@hookimpl
def manakit_objectives() -> list[type]:
    from manakit_example.objective import KeepOpen

    return [KeepOpen]
