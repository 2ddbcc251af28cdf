"""Two-player games, for writing agents and for judging decks by games won. See docs/duels.md."""

from pathlib import Path
from typing import TYPE_CHECKING

from manakit import Command, hookimpl, lazy_names

# Every run loads this module, so its names are imported on first use.
if TYPE_CHECKING:
    from manakit_duel import moves
    from manakit_duel.agents.agent import Agent, Concession
    from manakit_duel.cards.card import Creature, DuelCard, DuelDeck, DuelPermanent
    from manakit_duel.cards.cardbook import Cardbook, get_8ed_core_gold_deck, get_8ed_core_silver_deck
    from manakit_duel.effects.effect import Effect
    from manakit_duel.game import Game, IllegalMove
    from manakit_duel.matches.comparison import compare_manabases
    from manakit_duel.matches.one_game import play_game
    from manakit_duel.matches.report import DuelReport, ManabaseComparison
    from manakit_duel.matches.tournament import play_duel
    from manakit_duel.moves import PASS, Move
    from manakit_duel.saving import game_log, load_game, replay, save_game
    from manakit_duel.state.duel_state import Outcome, Phase
    from manakit_duel.state.player import Player
    from manakit_duel.view import View
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "PASS", "Agent", "Cardbook", "Concession", "Creature", "DuelCard", "DuelDeck", "DuelPermanent", "DuelReport",
    "Effect", "Game", "IllegalMove", "ManabaseComparison", "Move", "Outcome", "Phase", "Player", "View",
    "compare_manabases", "game_log", "get_8ed_core_gold_deck", "get_8ed_core_silver_deck", "load_game", "moves",
    "play_duel", "play_game", "replay", "save_game",
]  # fmt: skip


@hookimpl
def manakit_hookspecs() -> list[object]:
    from manakit_duel import hookspecs

    return [hookspecs]


@hookimpl
def manakit_commands() -> list[Command]:
    return [Command("duel", "manakit_duel.command:duel", "Full games between two decks, played by agents.")]


@hookimpl
def manakit_agents() -> "list[type[Agent]]":
    from manakit_duel.agents.human import Human
    from manakit_duel.agents.mcts import Mcts
    from manakit_duel.agents.minimax import Minimax
    from manakit_duel.agents.simple import AtRandom, Greedy

    return [AtRandom, Greedy, Minimax, Mcts, Human]


@hookimpl
def manakit_effects() -> "list[type[Effect]]":
    from manakit_duel.effects import library, permanents, players, removal

    return [
        removal.Damage, removal.Destroy, removal.ExileThing, removal.ReturnThing, removal.SacrificeChosen,
        removal.CounterSpell,
        permanents.BoostForTheTurn, permanents.PutCounters, permanents.AttachThis, permanents.TapThing,
        permanents.UntapThing, permanents.CreateTokens,
        players.GainLife, players.LoseLife, players.GetEnergy, players.AddToPool, players.BecomeMonarch,
        players.DiscardCards, players.ExileGraveyard, players.May,
        library.Draw, library.MillLibrary, library.Reorder, library.Scry, library.Surveil, library.Shuffle,
        library.PutCardsBack, library.DigForCards, library.ExileTop, library.SearchForLand,
    ]  # fmt: skip


@hookimpl
def manakit_duel_cards() -> list[Path]:
    return sorted((Path(__file__).parent / "cards").glob("bundled/*.toml"))


@hookimpl
def manakit_file_checkers() -> list[type]:
    from manakit_duel.cards.card_file import DuelCardsChecker

    return [DuelCardsChecker]
