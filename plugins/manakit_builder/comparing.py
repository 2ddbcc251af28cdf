"""Decks side by side on the same draws."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from manakit import Copies, Deck, DeckSpell, Goal, ManakitError, Settings, Toolkit, Trial
from manakit_builder.library_layout import Library, aligned, laid_out
from manakit_builder.real_costs import cast_spells
from manakit_builder.results import ComparedDeck, ComparedSpell, Comparison
from manakit_builder.scoring import (
    ScoreSums,
    affordable_games,
    goal_label,
    partial_progress,
    play_and_sum,
    price_of_life,
    slow_games_note,
    usual_games,
    without_goal,
)

# Unless told how many games to play, all the spells and decks together get about this many.
_ALL_SPELL_GAMES = 1_500_000
# Each spell's share of those is kept within these bounds.
_FEWEST_SPELL_GAMES = 10_000
_MOST_SPELL_GAMES = 100_000


def compare(
    kit: Toolkit,
    decks: Sequence[Deck],
    swaps: Sequence[str] = (),
    *,
    life_price: float | None = None,
    by_spell: bool = True,
    executor: Executor | None = None,
    progress: Callable[[float], None] = lambda share: None,
    **changes: Any,
) -> Comparison:
    """Each deck against the first. Each of `swaps`, such as `-1 Island, +1 Steam Vents`, adds a changed first.

    Other keywords are settings, as for `Toolkit`. `progress` gets the share done; if it raises, the run stops.
    """
    if isinstance(swaps, str):
        swaps = [swaps]
    if not decks or len(decks) + len(swaps) < 2:
        raise ManakitError(
            'give two decks to compare, or one and a --swap such as "-1 Island, +1 Steam Vents"'
        )
    decks = [*decks, *(_swapped(kit, decks[0], swap, without_goal(changes)) for swap in swaps)]
    first = kit.trial(decks[0], for_advice=True, **changes)
    alike: dict[str, Any] = {"seed": first.seed}
    if first.goal.spells and first.conditions(0).objective == Settings().objective.name:
        alike["turn"] = first.goal.turn  # Each deck might have a usual turn of its own for the card.
    trials = [first, *(kit.trial(deck, for_advice=True, **changes | alike) for deck in decks[1:])]
    template = laid_out(decks[0].main)
    libraries = [aligned(laid_out(deck.main), template) for deck in decks]
    # A new card can take the place of the first copy of the old one, or of the last. Those are drawn in
    # different games, so playing both layouts nearly halves the variance, with no more games of the first deck.
    mirrored = [
        aligned(each, template[::-1])[::-1] if len(each) == len(template) else each for each in libraries
    ]
    layouts = list(zip(trials * 2, libraries + mirrored, strict=True))
    # Decks that are the same in every way share their games, and so differ by exactly nothing.
    keys = [(each, deck.commanders, deck.format) for (_, each), deck in zip(layouts, decks * 2, strict=True)]
    distinct, rows = _distinct_places(keys)
    pairs = list(zip(rows, rows[len(decks) :], strict=False))

    asked = changes.get("games") or kit.settings.games
    price = price_of_life(life_price, decks[0], first.goal)
    entrants = [trial.entrant(library) for trial, library in (layouts[nth] for nth in distinct)]
    games = asked or affordable_games(first, entrants[0], usual_games(first.goal))
    yardsticks: list[int | None] = [None] * len(decks)
    if first.goal.against_perfect_lands:
        perfect, places = _distinct_places(
            [(_without_lands(each), *rest) for each, *rest in keys[: len(decks)]]
        )
        yardsticks = [len(entrants) + place for place in places]
        entrants += [trials[nth].entrant(libraries[nth], perfect_lands=True) for nth in perfect]
    (sums,) = play_and_sum(first, [entrants], games, executor, partial_progress(progress, 0, 0.5))
    scores = [
        sums.score(one, price, yardstick).midway_to(sums.score(two, price, yardstick))
        for (one, two), yardstick in zip(pairs, yardsticks, strict=True)
    ]
    lives = [(sums.life(one) + sums.life(two)) / 2 for one, two in pairs]

    distinct, rows = _distinct_places(keys[: len(decks)])
    played = [layouts[nth] for nth in distinct]
    spells = _spells_of(decks, trials) if by_spell else []
    spell_games, spell_rows = compare_spells(
        decks[0], played, rows, spells, asked, executor, partial_progress(progress, 0.5, 1)
    )
    slow = [f"{each.name} ({each.games:,})" for each in spell_rows if each.games]
    if not asked and games < usual_games(first.goal):
        slow.insert(0, "the score")
    notes = [slow_games_note("; ".join(slow))] if slow else []
    doubts = [_why_no_verdict(decks[0], deck, first.goal) for deck in decks]
    notes += [f"no verdict on {deck.name}: {why}" for deck, why in zip(decks, doubts, strict=True) if why]
    conditions = first.conditions(games).model_copy(
        update={"warnings": (*_warnings(decks, trials, by_spell), *notes)}
    )
    return Comparison(
        **conditions.model_dump(),
        goal=goal_label(first),
        life_price=price,
        decks=tuple(
            ComparedDeck(
                **sums.difference(score, scores[0], has_verdict=not why).model_dump(),
                name=deck.name,
                before_life=score.value + price * life,
                life_paid=life,
                changes=_changes(decks[0], deck),
            )
            for deck, life, score, why in zip(decks, lives, scores, doubts, strict=True)
        ),
        spell_games=spell_games,
        spells=spell_rows,
    )


def _changes(first: Deck, other: Deck) -> dict[str, int]:
    """Cuts come first."""
    counts = Counter[str]()
    for sign, deck in ((-1, first), (1, other)):
        counts.update({each.card.name: sign * each.count for each in deck.main})
        counts.update({card.name: sign for card in deck.commanders})
    return {
        name: count
        for name, count in sorted(counts.items(), key=lambda each: (each[1] > 0, each[0]))
        if count
    }


def compare_spells(
    deck: Deck,
    played: Sequence[tuple[Trial, Library]],
    rows: Sequence[int],
    spells: Sequence[DeckSpell],
    games: int | None,
    executor: Executor | None,
    progress: Callable[[float], None],
    in_turn: bool = False,
    most_games: int = _MOST_SPELL_GAMES,
) -> tuple[int, tuple[ComparedSpell, ...]]:
    """The games played for each spell, and its chance on curve, in any way, with each of the libraries at `rows`.

    Each library is compared with the first or, with `in_turn`, with the one before it.
    """
    named = {(each.turn, each.spell.name): each for each in spells}
    cards = {card.name: card for _, library in played for card in library}
    # Two spells are alike only if no card of any library can tell them apart.
    with_all = replace(deck, main=tuple(Copies(card, 1) for card in cards.values()))

    def casting_key(each: DeckSpell) -> Hashable:
        """Equal for spells that are equally easy to cast, so that they can share their games."""
        return each.turn, with_all.likeness(each.spell)

    distinct = {casting_key(each): each for each in named.values()}
    share = _ALL_SPELL_GAMES // (max(len(distinct), 1) * len(played))
    usual = games or min(max(round(share, -4), _FEWEST_SPELL_GAMES), most_games)
    groups = [[trial.spell_entrant(library, each) for trial, library in played] for each in distinct.values()]
    counts = [games or affordable_games(played[0][0], group[0], usual) for group in groups]
    sums_by_spell: dict[Hashable, ScoreSums] = {}
    # Spells that get the same number of games are played together, which keeps every worker busy.
    for count in sorted(set(counts)):
        keys = [key for key, own in zip(distinct, counts, strict=True) if own == count]
        alike = [group for group, own in zip(groups, counts, strict=True) if own == count]
        start, end = (done / len(groups) for done in (len(sums_by_spell), len(sums_by_spell) + len(keys)))
        played_sums = play_and_sum(
            played[0][0], alike, count, executor, partial_progress(progress, start, end)
        )
        sums_by_spell.update(zip(keys, played_sums, strict=True))
    bases = [rows[0], *rows[:-1]] if in_turn else [rows[0]] * len(rows)

    def compared(each: DeckSpell) -> ComparedSpell:
        sums = sums_by_spell[casting_key(each)]
        pairs = zip(rows, bases, strict=True)
        decks = tuple(sums.difference(sums.score(row), sums.score(base)) for row, base in pairs)
        fewer = sums.games if sums.games < usual else None
        return ComparedSpell(
            name=each.spell.name, cost=str(each.spell.cost), turn=each.turn, decks=decks, games=fewer
        )

    return usual, tuple(compared(named[key]) for key in sorted(named))


def _why_no_verdict(first: Deck, other: Deck, goal: Goal) -> str | None:
    """A score of the spells that are drawn says which lands are better only if it is of the same spells."""
    if goal.drawn == "ignored":
        return None
    is_resized = sum(each.count for each in first.lands) != sum(each.count for each in other.lands)
    if _spells(first) != _spells(other):
        how_many = "; `manakit land-count` says how many lands to play" if is_resized else ""
        return f"its spells differ, and a goldfish cannot price what spells do{how_many}"
    if _uncast(first) != _uncast(other):
        names = "; ".join(sorted(_uncast(first) ^ _uncast(other)))
        return f"only one of the decks is taken to cast {names} (see --cast and --not-cast)"
    if first.format.opponents != other.format.opponents or first.format.deck_size != other.format.deck_size:
        return "it is scored for another format"
    if is_resized and goal.against_perfect_lands:
        return "a share of what perfect lands do cannot judge the number of lands"
    return None


def _spells(deck: Deck) -> Counter[str]:
    library = {copies.card.name: copies.count for copies in deck.main if not copies.card.is_land}
    return Counter(library) + Counter(card.name for card in deck.commanders)


def _uncast(deck: Deck) -> set[str]:
    return {each.card for each in deck.spells()[0] if each.uncast}


def _spells_of(decks: Sequence[Deck], trials: Sequence[Trial]) -> list[DeckSpell]:
    """Each spell once, on its usual turn in the first deck that casts it."""
    spells: list[DeckSpell] = []
    for deck, trial in zip(decks, trials, strict=True):
        known = {each.spell.name for each in spells}
        spells += trial.on_usual_turns([each for each in cast_spells(deck) if each.spell.name not in known])
    return spells


def _distinct_places(keys: Sequence[object]) -> tuple[list[int], list[int]]:
    """The index at which each different key first appears, and each key's position in that list."""
    distinct = [nth for nth, key in enumerate(keys) if keys.index(key) == nth]
    return distinct, [distinct.index(keys.index(key)) for key in keys]


def _without_lands(library: Library) -> list[str | None]:
    return [None if all(face.face.is_land for face in card.faces) else card.name for card in library]


def _swapped(kit: Toolkit, deck: Deck, swap: str, changes: dict[str, Any]) -> Deck:
    try:
        return replace(kit.edit(deck, swap or " ", **changes), name=swap)
    except ManakitError as error:
        raise ManakitError(f"--swap: {error}") from None


def _warnings(decks: Sequence[Deck], trials: Sequence[Trial], by_spell: bool) -> tuple[str, ...]:
    """What holds for only some of the decks is given under their names."""
    own = [
        (
            *trial.conditions(0, cast_spells(deck) if by_spell else ()).warnings,
            *(f"not judged: {why}" for why in deck.spells()[1]),
        )
        for deck, trial in zip(decks, trials, strict=True)
    ]
    notes = [
        note if all(note in others for others in own) else f"{deck.name}: {note}"
        for deck, notes in zip(decks, own, strict=True)
        for note in notes
    ]
    if len({deck.format for deck in decks}) > 1:
        formats = "; ".join(f"{deck.name} as {deck.format.name}" for deck in decks)
        notes.append(f"the decks are played in different formats: {formats}")
    return tuple(dict.fromkeys(notes))
