"""Random decks, and a writer for each layout that is read."""

import csv
import io
import json
from collections import Counter
from dataclasses import dataclass
from itertools import chain, product, zip_longest
from xml.sax.saxutils import quoteattr

FIRST = [
    "Ashen",
    "Éowyn's",
    "Grim",
    "Side",
    "Main",
    "Lim-Dûl's",
    "Tidal",
    "Xenic",
    "Commander's",
    "Wild",
    "Foil",
]
SECOND = [
    "Rider",
    "Quest",
    "Event",
    "Oath, Renewed",
    "Wear // Tear",
    "Vault",
    "Monolith",
    "Echo",
    "Ruin",
    "Ox",
]
NAMES = [f"{first} {second}" for first, second in product([*FIRST, "Pale", "Iron"], SECOND)]
BASICS = ["Plains", "Island", "Forest"]


@dataclass
class Known:
    """Each section is a list of counts and names. The companion is also one of the sideboard's cards."""

    main: list
    sideboard: list
    commander: list
    companion: list

    def rows(self, *sections):
        return [(count, name, section) for section in sections for count, name in getattr(self, section)]

    def cards(self, *sections):
        return Counter(chain(*([(name, section)] * count for count, name, section in self.rows(*sections))))

    def size(self, section):
        return sum(count for count, _ in getattr(self, section))


def random_deck(random):
    size = random.choice([40, 60, 60, 80, 100])
    commanders = random.choice({60: [0, 0, 0, 1], 100: [1, 1, 2, 0]}.get(size, [0]))
    names = random.sample(NAMES, len(NAMES))
    copies = {40: [1, 1, 1, 2], 60: [1, 2, 3, 4, 4], 80: [1, 2, 3, 4, 4], 100: [1]}[
        100 if commanders else size
    ]

    def fill(total, choices):
        lines = []
        while total:
            lines.append((min(total, random.choice(choices)), names.pop()))
            total -= lines[-1][0]
        return lines

    lands = [(random.randint(5, 8), name) for name in BASICS[: random.randint(2, 3)]]
    main = lands + fill(size - commanders - sum(count for count, _ in lands), copies)
    random.shuffle(main)
    # A sideboard as large as the first or the last line's count is easily mistaken for that line.
    sideboard = fill(random.choice([random.randint(0, 15), main[0][0], main[-1][0], 15]), copies)
    companion = [line for line in sideboard if line[0] == 1][: random.choice([0, 0, 1])]
    if sideboard and not companion and not commanders and random.random() < 0.5:
        sideboard[0] = (sideboard[0][0], random.choice(main)[1])
    return Known(main, sideboard, fill(commanders, [1]), companion)


ALL = ("commander", "companion", "main", "sideboard")
NO_COMPANION = ("commander", "main", "sideboard")
LINES = [
    *("{n} {name}", "{n}x {name}", "{name} x{n}", "({n}) {name}", "{n}{name}", "- {n} {name}", "{n}\t{name}"),
    *("{n} {name} (CM2) 263 F", "{n} [MD1:5] {name}", "{n} {name} [CM1]", "{n} {name} ($1.50)"),
    *("{n} {name} 1,50 €", "{n} {name} 0.02 tix", "{n} {name} (ELD) 59 *F* #Ramp", "| {n} | {name} |"),
]
HEADINGS = ["{title}", "{title}:", "// {title}", "[{title}]", "## {title} ({size})", "{size} {title}"]
TAGS = [
    "{line} ({word})",
    "{line} [{word}]",
    "{line} // {word}",
    "{line} #{word}",
    "{word}: {line}",
    "{line} - {word}",
]
WORDS = {
    "sideboard": ["SB", "side", "Sideboard"],
    "commander": ["Commander", "CM"],
    "companion": ["Companion"],
}


def lines(cards, form="{n} {name}"):
    return "\n".join(form.format(n=count, name=name) for count, name in cards)


def names_only(cards):
    return "\n".join(name for count, name in cards for _ in range(count))


def shuffled(random, items):
    return random.sample(items, len(items))


def headed(deck, random):
    form = random.choice(LINES)
    heading = random.choice(HEADINGS)
    parts = [
        f"{heading.format(title=section.title(), size=deck.size(section))}\n{lines(cards, form)}"
        for section in shuffled(random, ALL)
        if (cards := getattr(deck, section))
    ]
    return random.choice(["\n", "\n\n"]).join(parts), ALL


def loosely_headed(deck, random):
    heading = random.choice(["// Sideboard (vs aggro)", "# Sideboard plan", "My sideboard:", "SB vs control"])
    commander = f"Commander\n{lines(deck.commander)}\n\n" if deck.commander else ""
    gap = random.choice(["\n", "\n\n"])
    sideboard = f"{gap}{heading}\n{lines(deck.sideboard)}" if deck.sideboard else ""
    return f"{commander}{lines(deck.main)}{sideboard}", NO_COMPANION


def tagged(deck, random):
    tag = random.choice(TAGS)
    form = random.choice(LINES[:4] + LINES[7:-2])
    written = []
    for count, name, section in shuffled(random, deck.rows(*ALL)):
        line = form.format(n=count, name=name)
        written.append(
            line if section == "main" else tag.format(line=line, word=random.choice(WORDS[section]))
        )
    return "\n".join(written), ALL


def table(rows, random):
    """The columns in any order, perhaps with one that numbers the rows."""
    if random.random() < 0.3:
        rows = [[number or "#", *row] for number, row in enumerate(rows)]
    order = shuffled(random, range(len(rows[0])))
    rows = [[str(row[place]) for place in order] for row in rows]
    separator = random.choice(",;\t|")
    if separator == "|":
        return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(order), *rows[1:]])
    return delimited(rows, separator)


def delimited(rows, separator=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(rows)
    return stream.getvalue()


def board_column(deck, random):
    header = ["Count", "Name", random.choice(["Board", "Section", "Category", "Location"])]
    return table([header, *shuffled(random, deck.rows(*ALL))], random), ALL


def flag_columns(deck, random):
    no, yes = random.choice([("No", "Yes"), ("false", "true"), ("", "x"), (0, 1)])
    rows = [
        [count, name, *(yes if section == flag else no for flag in ("sideboard", "commander"))]
        for count, name, section in shuffled(random, deck.rows(*NO_COMPANION))
    ]
    return table([["Qty", "Card", "Sideboard", "Commander"], *rows], random), NO_COMPANION


def count_columns(deck, random):
    cards = deck.cards(*NO_COMPANION)
    zero = random.choice([0, ""])
    main = random.choice([["Main"], ["Quantity"], ["Main", "Quantity"], ["Total Qty"]])
    rows = []
    for name in shuffled(random, sorted({name for name, _ in cards})):
        counts = [cards[name, section] for section in ("main", "sideboard", "commander")]
        first = {"Main": [counts[0], sum(counts)], "Quantity": counts[:1], "Total Qty": [sum(counts)]}[
            main[0]
        ]
        rows.append([name, *(count or zero for count in first[: len(main)] + counts[1:])])
    return table([["Name", *main, "Sideboard", "Commander"], *rows], random), NO_COMPANION


def stacked_tables(deck, random):
    parts = [
        f"{section.title()}\n" + delimited([row[::step] for row in [("Qty", "Name"), *cards]])
        for section in shuffled(random, ALL)
        if (cards := getattr(deck, section)) and (step := random.choice([1, -1]))
    ]
    return "\n".join(parts), ALL


def side_by_side(deck, random):
    cut = random.randrange(1, len(deck.main))
    parts = [("Commander", deck.commander), ("Main", deck.main[:cut]), ("Main", deck.main[cut:])]
    parts = [part for part in [*parts, ("Sideboard", deck.sideboard)] if part[1]]
    captioned = deck.commander or random.random() < 0.5
    tables = [[(title, ""), ("Count", "Name"), *cards][0 if captioned else 1 :] for title, cards in parts]
    rows = [
        [cell for pair in row for cell in (*pair, "")] for row in zip_longest(*tables, fillvalue=("", ""))
    ]
    return delimited(rows), NO_COMPANION


def cockatrice(deck, random):
    zones = [
        f'<zone name="{section}">'
        + "".join(
            f'<card number="{count}" name={quoteattr(name)}/>' for count, name in getattr(deck, section)
        )
        + "</zone>"
        for section in shuffled(random, ALL)
    ]
    return f"<cockatrice_deck>{''.join(zones)}</cockatrice_deck>", ALL


def json_boards(deck, random):
    def board(cards):
        return random.choice(
            [
                {name: count for count, name in cards},
                [f"{count} {name}" for count, name in cards],
                {
                    "cards": {
                        f"id{name}": {"quantity": count, "card": {"name": name}} for count, name in cards
                    }
                },
            ]
        )

    return json.dumps({section: board(getattr(deck, section)) for section in shuffled(random, ALL)}), ALL


def json_cards(deck, random):
    def zone(section):
        return random.choice([{"categories": [section.title()]}, {"board": section}, {f"is_{section}": True}])

    rows = shuffled(random, deck.rows(*ALL))
    return json.dumps({"cards": [{"qty": n, "name": name} | zone(each) for n, name, each in rows]}), ALL


def mtgo(deck, random):
    """The commanders are in the sideboard."""
    cards = [
        f'<Cards Quantity="{count}" Sideboard="{str(section != "main").lower()}" Name={quoteattr(name)}/>'
        for count, name, section in shuffled(random, deck.rows(*NO_COMPANION))
    ]
    return f"<Deck>{''.join(cards)}</Deck>", NO_COMPANION


def blank_lines(deck, random):
    form = random.choice(LINES)
    cuts = sorted(random.sample(range(1, len(deck.main)), random.choice([0, 0, 1, 2])))
    main = [deck.main[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    blocks = random.choice([[deck.commander, *main, deck.sideboard], [*main, deck.sideboard, deck.commander]])
    title = random.choice(["", "", "Tuesday's Pile\n\n"])
    return title + "\n\n".join(lines(block, form) for block in blocks if block), NO_COMPANION


def names_and_blank_lines(deck, random):
    blocks = random.choice(
        [[deck.commander, deck.main, deck.sideboard], [deck.main, deck.sideboard, deck.commander]]
    )
    return "\n\n".join(names_only(block) for block in blocks if block), NO_COMPANION


def blank_rows(deck, random):
    blocks = [deck.main, deck.sideboard, deck.commander]
    return "Count,Name\n" + ",\n".join(delimited(block) for block in blocks if block), NO_COMPANION


def unknown_comment(deck, random):
    commander = f"Commander\n{lines(deck.commander)}\n\n" if deck.commander else ""
    return f"{commander}{lines(deck.main)}\n// against aggro\n{lines(deck.sideboard)}", NO_COMPANION


# These say where every card is.
MARKED = [headed, loosely_headed, tagged, board_column, flag_columns, count_columns, stacked_tables]
MARKED += [side_by_side, cockatrice, json_boards, json_cards]
# These leave it to position.
POSITIONAL = [blank_lines, names_and_blank_lines, blank_rows, unknown_comment, mtgo]
