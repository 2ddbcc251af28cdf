"""The result of `land-count` on a terminal."""

from rich.console import Console
from rich.text import Text

from manakit.shell import conditions, percent, plain, table
from manakit_builder.results import CountOfLands, LandCount

_LONGEST_BAR = 20
_PLAYED_WITH = {
    "its own": "The lands keep the proportions of the list's own.",
    "basic": "The lands are basics.",
    "perfect": "The list has no lands yet, so they enter untapped and make any colour.",
}


def land_count(out: Console, result: LandCount) -> None:
    close = f" Too close to call: {', '.join(map(str, result.close))}." if result.close else ""
    own = "" if result.own is None else f"The list has {result.own}. "
    out.print(plain(f"{result.deck}: {result.best} lands in {result.size} cards.", "bold") + plain(close))
    out.print(plain(f"{own}Karsten's formula gives {result.karsten:.1f}.\n"))
    rows = table("Lands", "Against the best", "", "Screw", "Flood", numbers=(0, 1, 3, 4))
    for each in result.counts:
        style = "bold" if each.lands == result.best else ""
        rows.add_row(
            plain(each.lands, style),
            plain(_gap(result, each), style),
            _bar(out, result, each),
            *(plain(percent(share)) for share in (each.screw, each.flood)),
        )
    out.print(rows)
    if result.for_ramp:
        ramp = table("Pieces of ramp", "Best lands", "Score", numbers=(0, 1, 2))
        for row in result.for_ramp:
            ramp.add_row(*map(plain, (row.ramp, row.lands, f"{row.score:.1%}")))
        out.print()
        out.print(ramp)
        meaning = f"The list has {result.ramp}. Each row is rough: to about two lands, and half a point."
        out.print(plain(meaning, "dim"))
    sides = " Half of the games are on the draw." if result.half_on_the_draw else ""
    lines = (
        f"\nScore: {result.goal}. Differences are in points on a curve fitted through all counts, ± the 95% interval; "
        "~ marks one too close to call.",
        f"Each land trades with the list's average spell. {_PLAYED_WITH[result.played_with]} {result.screw_and_flood}",
        "It does not know what the spells do: a deck that wants long games or has other uses for mana can take more.",
        f"{conditions(result)}{sides}",
    )
    out.print(plain("\n".join(lines), "dim"))


def _gap(result: LandCount, count: CountOfLands) -> str:
    if count.lands == result.best:
        return "best"
    spread = 100 * (count.ci95[1] - count.difference)
    return f"{'~' * (count.lands in result.close)}{100 * count.difference:+.2f} ±{spread:.2f}"


def _bar(out: Console, result: LandCount, count: CountOfLands) -> Text:
    worst = min(each.difference for each in result.counts)
    length = 1 + round((_LONGEST_BAR - 1) * (1 - count.difference / worst if worst else 1))
    is_good = count.lands == result.best or count.lands in result.close
    return plain(("#" if out.options.ascii_only else "█") * length, "green" if is_good else "dim")
