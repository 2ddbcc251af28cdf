"""Takes one line of text apart: the count, the name, the printing and the marks that sites add."""

import re
from dataclasses import dataclass

from manakit import CardRef
from manakit_decklists.headings import Zone, zone_of_categories
from manakit_decklists.values import card_ref

# No card line comes near this, and it bounds the work of every pattern that sees a line.
LONGEST_LINE = 500
# No plus sign: +2 Mace is a name.
_NUMBER = r"-?\d+(?:[.,]\d+)*"
_COUNT_FORMS = (
    # 4x Opt, 4 x Opt, 4xOpt. A capital X against a word is the start of a name.
    re.compile(rf"(?P<count>{_NUMBER})(?: ?[xX×*] |[x×](?=[^\W\d]))(?P<rest>.+)"),
    # 4 Opt, x4 Opt, 4 - Opt, and two spreadsheet columns.
    re.compile(rf'"?[xX×]?(?P<count>{_NUMBER})"?(?: ?[,;:] ?| [-–—] | )(?P<rest>\D.*|\d+ .+)'),
    re.compile(rf"(?P<rest>.+) \(?[xX×] ?(?!-)(?P<count>{_NUMBER})\)?"),
    re.compile(rf"(?P<rest>.+) (?P<count>{_NUMBER})[x×]"),
    re.compile(r'(?P<rest>.+)[,;] ?"?(?P<count>\d{1,3})"?'),
)
_FORGE = re.compile(r"(?P<name>[^|]+?)\+? ?\|(?P<set>[^|]*)(?:\|(?:\[(?P<number>[^\]]+)\])?.*)?")
_BRACKETED_SET = r"\[(?P<set>[A-Za-z0-9_]{0,8})(?:[:#](?P<number>[^\]]*))?\]"
_SET_FIRST = re.compile(_BRACKETED_SET + " ?(?P<name>[^(].*)")
_SET_LAST = re.compile(
    r" [(\[](?P<set>[A-Za-z0-9_]{2,6}|)(?:[:#](?P<inner>[\w★-]+))?[)\]](?: #?(?P<number>[^ \d]{0,6}\d\S*))?"
    r"(?P<remark> (?://|--?|—) .*)?$"
)
# `#` before a digit may be part of a name or a collector number, so it starts no tag.
_TAGS = re.compile(r" #(?!\d).*")
_REMARK = re.compile(r" // ?[a-z].*")
_MARK = re.compile(
    r" (?:\*[^* ]+\*|\^[^^]*\^|<[^<>]*>|`[^`]*`|\[[^\[\]]*\]|[$€£][\d.,]+"
    r"|\((?i:f|foil|etched|commander|oathbreaker|signature spell)\))$"
)
_SET_IN_BRACKETS = re.compile(r"\[[A-Z0-9_]{2,6}(?:[:#][\w★-]+)?\]")
_LINK = re.compile(r"\[\[([^\[\]]+)\]\]|\[([^\[\]]+)\]\(http[^()]*\)")
_MOST_MARKS = 10


@dataclass(frozen=True)
class CardLine:
    """`count` is as written, or None if there is none. `zone` is set if the line itself names one."""

    card: CardRef
    count: str | None
    zone: Zone | None


def parse_card_line(text: str) -> CardLine:
    """Any text is read as a card here; whether it is one is for the rest of the list to say."""
    text = _LINK.sub(lambda link: link[1] or link[2], text)
    tags = _TAGS.search(text)
    text, marks, bracketed_set = _peel_marks(text[: tags.start()] if tags else text)
    count, text = _take_count(text)
    zone = zone_of_categories(marks)
    if tags and (
        flag := re.search(r"# ?!(Commander|Companion|Oathbreaker|Signature ?Spell)(?=$| [#!])", tags[0])
    ):
        zone = zone_of_categories([flag[1]])
    return CardLine(_card(_unquote(text) + bracketed_set), count, zone)


def _peel_marks(text: str) -> tuple[str, list[str], str]:
    """Take `*F*`, `[Ramp]` and the like off the end. Returns the rest, their words, and any `[SET]`."""
    words: list[str] = []
    bracketed_set = ""
    for _ in range(_MOST_MARKS):
        if not (found := _MARK.search(text)):
            break
        text = text[: found.start()]
        mark = found[0].lstrip()
        if _SET_IN_BRACKETS.fullmatch(mark) and not zone_of_categories([mark]) and not _SET_LAST.search(text):
            bracketed_set = found[0]
        elif mark[0] in "[`*(":
            words += mark[1:-1].split(",")
    return text, words, bracketed_set


def _take_count(text: str) -> tuple[str | None, str]:
    for form in _COUNT_FORMS:
        if match := form.fullmatch(text):
            return match["count"], match["rest"].strip()
    return None, text


def _unquote(name: str) -> str:
    """Undo a spreadsheet's quoting. The few names that are quotations themselves end in punctuation."""
    if re.fullmatch(r'".*[^!.]"', name) and '"' not in name[1:-1].replace('""', ""):
        return name[1:-1].replace('""', '"')
    return name


def _card(text: str) -> CardRef:
    if match := _FORGE.fullmatch(text) or _SET_FIRST.fullmatch(text):
        # Magic Workstation numbers a card's artworks: Forest (2).
        return card_ref(re.sub(r" \(\d\)$", "", match["name"]), match["set"], match["number"])
    if match := _SET_LAST.search(text):
        code = match["set"]
        number = match["number"] or match["inner"]
        # A capitalised word with no number belongs to the name, as in Hazmat Suit (Used).
        if number or not (code.isalpha() and code.istitle() and len(code) > 3):
            return card_ref(_peel_marks(text[: match.start()])[0], None if code.isdigit() else code, number)
    # After `//`, a capital starts a split card's other half; in a list typed in lower case, anything does.
    return card_ref(text if text.islower() else _REMARK.sub("", text))
