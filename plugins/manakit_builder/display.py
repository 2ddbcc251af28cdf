"""The builder's results on a terminal."""

from rich.console import Console
from rich.text import Text

from manakit.shell import conditions, percent, plain, table
from manakit_builder.results import Build, Comparison, Difference, Sources

_STYLES = {"better": "green", "worse": "red"}
_MOST_SPELLS = 5


def comparison(out: Console, result: Comparison) -> None:
    out.print(plain(result.goal, "bold"))
    decks = table("", "Deck", "Score", "Life paid", "Difference", "", numbers=(2, 3, 4))
    for nth, deck in enumerate(result.decks, 1):
        against = (_gap(deck), plain(deck.verdict, _STYLES.get(deck.verdict, ""))) if nth > 1 else ()
        decks.add_row(*map(plain, (nth, deck.name, f"{deck.score:.2%}", f"{deck.life_paid:.2f}")), *against)
    out.print(decks)
    if result.spells:
        others = [f"Deck {nth}" for nth in range(2, len(result.decks) + 1)]
        spells = table(
            "On curve", "Cost", "Turn", "Deck 1", *others, numbers=tuple(range(2, 4 + len(others)))
        )
        for spell in result.spells:
            first, *rest = spell.decks
            cells = (spell.name, spell.cost, spell.turn, percent(first.score))
            spells.add_row(*map(plain, cells), *map(_gap, rest))
        out.print()
        out.print(spells)
    out.print()
    legend = "Differences are in points against deck 1, ± the 95% interval; ~ marks one too close to call."
    out.print(plain(f"{legend}{_life(result)}\n{conditions(result)}", "dim"))


def build(out: Console, result: Build) -> None:
    total = sum(land.count for land in result.lands)
    out.print(plain(result.deck, "bold") + plain(f": {total} lands, in a deck of {result.size}"))
    _lands(out, result)
    _chances(out, result)
    for nth, swap in enumerate(result.swaps, 1):
        out.print(
            plain(f"{nth}. -1 {swap.remove}, +1 {swap.add}: ", "bold") + plain(_points(swap.gain, swap.ci95))
        )
        for verb, spells in (("helps", swap.helps), ("hurts", swap.hurts)):
            if spells:
                out.print(plain(f"   {verb} {_spell_changes(spells)}"))
    out.print(
        plain(f"Score {result.score:.2%}", "bold") + plain(f", paying {result.life_paid:.1f} life."), end=" "
    )
    if result.keep_list:
        out.print(plain("Keep your list:", "bold") + plain(" nothing found is clearly better."))
    elif result.ci95 == (0, 0):
        out.print(plain(f"Nothing found beats {result.baseline}."))
    else:
        close = ", too close to call" if result.ci95[0] <= 0 <= result.ci95[1] else ""
        baseline = f"{result.baseline} ({result.baseline_score:.2%}, paying {result.baseline_life_paid:.1f})"
        out.print(plain(f"That is {_points(result.gain, result.ci95)} points against {baseline}{close}."))
    if _is_priced(result):
        out.print(plain(_prices(result)))
    out.print()
    searched = f"The search played {result.search_games:,} games, and the scores are from fresh ones."
    before = "" if result.keep_list or not result.spells else f" Before is with {result.baseline}."
    lines = (f"Score: {result.goal}.{_life(result)}{before}", *result.pool, searched, conditions(result))
    out.print(plain("\n".join(lines), "dim"))


def _is_priced(result: Build) -> bool:
    """Nobody buys lands for a Limited deck."""
    return result.all_lands_cost is not None and (result.format != "limited" or result.cost is not None)


def _lands(out: Console, result: Build) -> None:
    is_priced = _is_priced(result)
    prices = ("To buy", f"{result.currency.upper()} each", "") if is_priced else ()
    lands = table("", "Land", "Change", "", *prices, numbers=(0, 2, 4, 5))
    had_lands = bool(result.cut) or any(land.was for land in result.lands)
    for land in result.lands:
        change = f"{land.count - land.was:+}" if had_lands and land.count != land.was else ""
        cells = [land.count, land.name, change, "kept" * land.kept]
        if is_priced:
            cells += [
                land.to_buy or "",
                "?" if land.price is None else f"{land.price:.2f}",
                land.printing or "",
            ]
        lands.add_row(*map(plain, cells))
    for gone in result.cut:
        lands.add_row(*(plain(cell, "dim") for cell in (0, gone.name, -gone.count)))
    out.print(lands)
    out.print()


def _chances(out: Console, result: Build) -> None:
    """Spells that are alike share a row."""
    alike: dict[tuple[str, int, float, float], list[str]] = {}
    for each in result.spells:
        alike.setdefault((each.cost, each.turn, each.before, each.after), []).append(each.name)
    if not alike:
        return
    columns = ("Chance",) if result.keep_list else ("Before", "After")
    rows = table("On curve", "Cost", "Turn", *columns, numbers=(2, 3, 4))
    for (cost, turn, *chances), names in alike.items():
        rows.add_row(*map(plain, ("; ".join(names), cost, turn, *map(percent, chances[-len(columns) :]))))
    out.print(rows)
    out.print()


def _prices(result: Build) -> str:
    to_buy = "no price is known" if result.to_buy is None else f"{result.to_buy:.2f} {result.currency}"
    unpriced = sum(land.count for land in result.lands if land.price is None)
    besides = f", leaving out {unpriced} with no price" if unpriced else ""
    return f"To buy: {to_buy}. All the lands: {result.all_lands_cost:.2f} {result.currency}{besides}."


def sources(out: Console, result: Sources) -> None:
    out.print(
        plain(
            f"{result.cost} by turn {result.turn}, with {result.lands} lands in {result.cards} cards", "bold"
        )
    )
    for need in result.needs:
        if need.sources is None:
            out.print(
                plain(f"{{{need.symbol}}}: no count is enough; the best is {percent(need.chances[-1])}")
            )
        else:
            fewer = f"; one fewer gives {percent(need.chances[-2])}"
            out.print(
                plain(f"{{{need.symbol}}}: {need.sources} sources, for {percent(need.chances[-1])}{fewer}")
            )
    if not result.needs:
        out.print("Any lands pay this cost.")
    start = f"on the {'play' if result.on_the_play else 'draw'}, mulligan {result.mulligan}"
    target = f"The target is {100 * result.target:.4g}% of the games with {result.turn} or more lands, all untapped"
    out.print(plain(f"{target}. Exact; {result.format}, {start}.", "dim"))


def _spell_changes(changes: dict[str, float]) -> str:
    named = [f"{name} {100 * change:+.1f}" for name, change in changes.items()]
    shown = named[:_MOST_SPELLS]
    if len(named) > _MOST_SPELLS:
        shown.append(f"and {len(named) - _MOST_SPELLS} more")
    return "; ".join(shown)


def _gap(figure: Difference) -> Text:
    close = "~" if figure.verdict == "too close to call" else ""
    return plain(close + _points(figure.difference, figure.ci95), _STYLES.get(figure.verdict, "dim"))


def _points(gap: float, ci95: tuple[float, float]) -> str:
    return f"{100 * gap:+.2f} ±{max(100 * (ci95[1] - gap), 0.01):.2f}" if ci95[1] > gap else "0"


def _life(result: Comparison | Build) -> str:
    price = 100 * result.life_price
    return f" Each life paid takes {price:g} points off the score." if price else " Life paid is free."
