"""Takes one line of text apart: the count, the name, the printing and the marks that sites add."""

import re
from dataclasses import dataclass

from manakit import CardRef
from manakit_decklists.headings import Zone, zone_of, zone_of_categories
from manakit_decklists.remarks import may_change_size, speaks_of_zone
from manakit_decklists.values import card_ref, without_markdown

# No card line comes near this, and it bounds the work of every pattern that sees a line.
LONGEST_LINE = 500
# No plus sign: +2 Mace is a name.
_NUMBER = r"-?\d+(?:[.,]\d+)*"
_COUNT_FIRST = (
    # 4x Opt, 4 x Opt, 4xOpt. A capital X against a word is the start of a name.
    re.compile(rf"(?P<count>{_NUMBER})(?: ?[xX×*] |[x×](?=[^\W\d]))(?P<rest>.+)"),
    # 4 Opt, x4 Opt, 4 - Opt, and two columns of a table.
    re.compile(rf'"?[xX×]?(?P<count>{_NUMBER})"?(?: ?[,;:|] ?| [-–—] | )(?P<rest>\D.*|\d+ .+)'),
    # (4) Opt, [4x] Opt.
    re.compile(r"[(\[][x×]?(?P<count>\d{1,2})[x×]?[)\]] ?(?P<rest>.+)"),
    # 4Opt, but not 4c Control or 2nd place.
    re.compile(r"(?P<count>\d{1,2})(?P<rest>(?:[A-ZÀ-Þ][a-zß-ÿ]|[a-z]{3}).*)"),
)
_COUNT_LAST = (
    re.compile(rf"(?P<rest>.+) \(?[xX×] ?(?!-)(?P<count>{_NUMBER})\)?"),
    re.compile(rf"(?P<rest>.+) \(?(?P<count>{_NUMBER})[x×]\)?"),
    re.compile(r'(?P<rest>.+)(?:[,;] ?| \| )"?(?P<count>\d{1,3})"?'),
)
_FORGE = re.compile(r"(?P<name>[^|]+?)\+? ?\|(?P<set>[^|]*)(?:\|(?:\[(?P<number>[^\]]+)\])?.*)?")
_BRACKETED_SET = r"\[(?P<set>[A-Za-z0-9_]{0,8})(?:[:#](?P<number>[^\]]*))?\]"
_SET_FIRST = re.compile(_BRACKETED_SET + " ?(?P<name>[^(].*)")
_SET_LAST = re.compile(
    r" [(\[](?P<set>[A-Za-z0-9_]{2,6}|)(?:[:#](?P<inner>[\w★-]+))?[)\]]"
    r"(?: #?(?P<number>[^ \d]{0,6}\d\S*))?(?: [FE]| (?i:foil|etched))?$"
)
_SET_CODE = re.compile(r"(?![xX]?\d+[xX]?$)[A-Za-z0-9_]{2,6}(?:[:#][\w★-]+)?|")
# Magic Workstation numbers a card's artworks: [UNH] Forest (2).
_ARTWORK = re.compile(r"^(\[\w*\] .*) \(\d\)$")
# `#` before a digit may be part of a name or a collector number, so it starts no tag.
_TAGS = re.compile(r" #(?!\d).*")
_COMMENT = re.compile(r" (?://(?!/) ?|(?:--?|[–—]|<-+|-+>) )(?=\S)")
_CURRENCY = r"(?:(?:US|CA?|AU?|R)?\$|[€£¥]|(?i:usd|eur|gbp|cad|aud|tix|euros?)\b)"
_AMOUNT = r"\d[\d.,]{0,12}"
_PRICE = (
    rf"~?(?:{_CURRENCY} ?{_AMOUNT}(?: {_CURRENCY})?|{_AMOUNT} ?{_CURRENCY}|\d+\.\d\d)(?: ?/? ?(?:each|ea))?"
)
# What sites add to a line that says nothing of its count or section: a price, a finish, a mana cost.
_DECORATION = (
    rf",? (?:[-–—@=|/] ?)?(?:{_PRICE}|[(\[]{_PRICE}[)\]])$"
    r"| \((?i:f|e|foil|etched)\)$| (?i:foil)$| (?:\{[\dWUBRGCXSP/]{1,5}\})+$| [★☆✨]$"
)
# Every decoration ends in one of these. Its pattern is slow to compile, and most lists never need it.
_DECORATION_END = re.compile(r"(?i)(?:[^a-z]|foil|each|ea|usd|eur|gbp|cad|aud|tix|euros?)$")
_MARK = re.compile(r" (?:\*[^* ]+\*|\^[^^]*\^|<[^<>]*>|`[^`]*`|\[[^\[\]]*\]|\([^()]*\)|\{[^{}]*\})$")
_LAST_WORD = re.compile(r"(?<!\+\d),? (sb|sideboard|maybeboard|cmdr)$", re.IGNORECASE)
_FOR_SIDEBOARD = re.compile(r"(?:in (?:the )?)?(?:sb|side ?board)(?: only| (?:vs|against|for)\b\D*)?", re.I)
_MOST_MARKS = 10


@dataclass(frozen=True)
class CardLine:
    """`count` is as written, or None if there is none. `zone` is set if the line itself names one."""

    card: CardRef
    count: str | None
    zone: Zone | None
    # The tags, categories and comments that were not understood.
    remarks: tuple[str, ...] = ()


def parse_card_line(text: str) -> CardLine:
    """Any text is read as a card here; whether it is one is for the rest of the list to say."""
    count, text = _take_count(without_markdown(text), _COUNT_FIRST)
    text, remarks = _take_tags(_ARTWORK.sub(r"\1", text))
    printing = ""
    for _ in range(_MOST_MARKS):
        if _DECORATION_END.search(text) and (decoration := re.search(_DECORATION, text)):
            text = text[: decoration.start()]
        elif count is None and (counted := _take_count(text, _COUNT_LAST))[0]:
            count, text = counted
        elif (mark := _MARK.search(text)) and (words := _words_of(mark[0], count)) is not None:
            text = text[: mark.start()]
            remarks += words
        elif comment := _find_comment(text, count):
            remarks.append(text[comment.end() :])
            text = text[: comment.start()]
        elif word := _LAST_WORD.search(text):
            remarks.append(word[1])
            text = text[: word.start()]
        elif not printing and (found := _SET_LAST.search(text)) and not _is_name(found):
            # Marks may stand before the printing too.
            printing = found[0]
            text = text[: found.start()]
        else:
            break
    remarks = ["sideboard" if _FOR_SIDEBOARD.fullmatch(remark) else remark for remark in remarks]
    unused = tuple(remark for remark in remarks if not _is_understood(remark))
    return CardLine(_card(_unquote(text), printing), count, zone_of_categories(remarks), unused)


def _is_understood(remark: str) -> bool:
    return zone_of_categories([remark]) is not None or (remark.isalpha() and zone_of(remark) == "main")


def _take_count(text: str, forms: tuple[re.Pattern[str], ...]) -> tuple[str | None, str]:
    for form in forms:
        if match := form.fullmatch(text):
            return match["count"], match["rest"].strip()
    return None, text


def _take_tags(text: str) -> tuple[str, list[str]]:
    """Take `#Ramp #!Card Advantage` off the end."""
    if tags := _TAGS.search(text):
        return text[: tags.start()], [tag.strip("! ") for tag in re.split(r" #|(?<=\w) !", tags[0])[1:]]
    return text, []


def _words_of(mark: str, count: str | None) -> list[str] | None:
    """What a mark such as `[Ramp,Draw]` says; None if it is a printing or a part of the name."""
    mark = mark.lstrip()
    inside = mark[1:-1]
    if mark[0] in "([" and not speaks_of_zone(inside):
        if _SET_CODE.fullmatch(inside) and (mark[0] == "(" or inside == inside.upper()):
            return None
        # B.F.M. (Big Furry Monster) is a name, and Burn (Modern) a title.
        if mark[0] == "(" and (count is None or (inside[0].isupper() and not may_change_size(inside))):
            return None
    return inside.split(",")


def _find_comment(text: str, count: str | None) -> re.Match[str] | None:
    """Where a comment starts, as in `Opt // cheap` or `4 Opt - cheap`."""
    for found in reversed(list(_COMMENT.finditer(text))):
        rest = text[found.end() :]
        if _SET_LAST.search(text[: found.start()]) or speaks_of_zone(rest):
            return found
        if found[0].strip() != "//":
            # With no count, the line may be a title.
            if count is not None:
                return found
        # After `//`, a capital starts a split card's other half; in a list typed in lower case, any letter.
        elif not (rest[0].isupper() or (rest[0].isalpha() and text.islower())):
            return found
    return None


def _is_name(printing: re.Match[str]) -> bool:
    """A capitalised word with no number belongs to the name, as in Hazmat Suit (Used)."""
    code = printing["set"]
    return (
        not (printing["number"] or printing["inner"]) and code.isalpha() and code.istitle() and len(code) > 3
    )


def _unquote(name: str) -> str:
    """Undo Markdown's and a spreadsheet's quoting. The few names that are quotations end in punctuation."""
    if re.fullmatch(r"([*`]).+\1", name):
        return name[1:-1]
    if re.fullmatch(r'".*[^!.]"', name) and '"' not in name[1:-1].replace('""', ""):
        return name[1:-1].replace('""', '"')
    return name


def _card(text: str, printing: str) -> CardRef:
    if match := _FORGE.fullmatch(text) or _SET_FIRST.fullmatch(text):
        return card_ref(match["name"], match["set"], match["number"])
    if match := _SET_LAST.match(printing):
        return card_ref(
            text, None if match["set"].isdigit() else match["set"], match["number"] or match["inner"]
        )
    return card_ref(text)
