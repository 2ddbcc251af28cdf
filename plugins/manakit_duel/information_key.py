"""The key of an information state: a hash of all that a view's own copy of the game holds."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from hashlib import blake2b

from manakit_duel.cards.card import DuelPermanent
from manakit_duel.game import Game
from manakit_duel.moves import Move
from manakit_duel.state.duel_state import Task
from manakit_duel.state.player import Player


def key_of(masked: Game, seat: int) -> str:
    """The hidden cards of `masked` are in order of name, so they say nothing of where they really are."""
    game = masked
    whose = seat, game.first, game.active.seat, game.player_with_priority.seat
    now = game.turn, game.phase.value, game.options, game.outcome and (game.outcome.winner,)
    under_way = game.decision, game.agenda, game.stack, game.triggered, game.item, game.targets
    combat = _in_any_order(game.attackers.items()), _in_any_order(game.assigned.items())
    text = _spelt([whose, now, under_way, combat, [_of_player(player) for player in game.players]])
    return blake2b(text.encode(), digest_size=16).hexdigest()


def _of_player(player: Player) -> list[object]:
    unordered = [
        player.hand, player.revealed, player.graveyard, player.exile, player.permissions, player.nonlands,
        player.emblems, player.tapped, player.sick, player.damage.items(), player.counters.items(),
        player.attached.items(), player.boosts, player.departed,
    ]  # fmt: skip
    numbers = (
        player.life,
        player.mulligans,
        player.energy,
        player.drawn,
        player.known_top,
        player.known_bottom,
    )
    return [
        numbers,
        player.land_played,
        player.mana,
        player.events,
        player.library,
        *map(_in_any_order, unordered),
    ]


def _in_any_order(things: Iterable[object]) -> list[str]:
    return sorted(map(_spelt, things))


def _spelt(thing: object) -> str:
    """As `repr`, but it says whose a permanent is, and does not depend on the order in which a process keeps a set."""
    if isinstance(thing, DuelPermanent):
        return f"{thing.seat}:{thing}"
    if isinstance(thing, frozenset):
        return _spelt(_in_any_order(thing))
    if isinstance(thing, tuple | list):
        return f"({','.join(map(_spelt, thing))})"
    if isinstance(thing, Task) and is_dataclass(thing):
        return type(thing).__name__ + _spelt([getattr(thing, each.name) for each in fields(thing)])
    return str(thing) if isinstance(thing, Move | str) else repr(thing)
