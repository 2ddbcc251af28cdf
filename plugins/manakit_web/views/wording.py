"""The toolkit's messages speak of flags and keys. On the page, they speak of its controls."""

import re

_PHRASES = {
    "--swap: ": "",
    "Give its cost with --cost.": "Write its cost instead.",
    "give it one with --card-cost": "give it one from “⋯” in its row",
    "such as --steps": "in --steps, such as",
    "; try more --effort": "",
    " (--cast NAME overrules that)": " (“⋯” in its row overrules that)",
    "name a card with --card, or leave out --drawn": "name a card, or untick --drawn",
    "of `manakit analyze`": "of the analysis",
    "; see `manakit spells`": "; the command “manakit spells” says more",
}
# By the name of a flag or a key.
_CONTROLS = {
    "against": "Against",
    "budget": "Budget",
    "collection": "Cards that I own",
    "cost": "Cost",
    "drawn": "I must draw it too",
    "exclude": "Never play",
    "format": "Format",
    "games": "Games",
    "hand": "Your hand",
    "include": "Also consider",
    "keep": "Always play",
    "lands": "Number of lands",
    "min_basics": "Fewest basics",
    "mulligans": "Mulligans so far",
    "seed": "Seed",
    "sideboard": "Sideboard swaps",
    "steps": "Steps",
    "swaps": "Most lands to change",
    "turn": "Turn",
    "x": "X in costs",
}
# pydantic's words for a bound or a type, and a player's.
_DEMANDS = {
    r"Input should be less than or equal to": "must be at most",
    r"Input should be greater than or equal to": "must be at least",
    r"Input should be less than": "must be less than",
    r"Input should be greater than": "must be more than",
    r"Input should be a valid integer[^;]*": "must be a whole number",
    r"Input should be a (?:valid|finite) number[^;]*": "must be a number",
    r"Input should be a valid boolean[^;]*": "must be true or false",
    r"Input should be": "must be",
    r"(?:String|Tuple|List) should have": "must have",
    r"Field required": "must be filled in",
}
_FLAG = re.compile(r"(?<![\w-])--([a-z]+(?:-[a-z]+)*)")
# A key's path, such as `lands.0` or `spells.Fire // Ice.turn`, with the demand that it fails.
_FAULT = re.compile(rf"([^:;]+): ({'|'.join(_DEMANDS)})")
_KEY = re.compile(r"^([a-z_]+): ")


def in_page_words(message: str) -> str:
    for phrase, words in _PHRASES.items():
        message = message.replace(phrase, words)
    message = _FAULT.sub(_fault_in_words, message)
    return _FLAG.sub(_control, _KEY.sub(lambda key: _control(key, ": "), message))


def _control(found: re.Match[str], ending: str = "") -> str:
    label = _CONTROLS.get(found[1].replace("-", "_"))
    return f"“{label}”{ending}" if label else found[0]


def _fault_in_words(fault: re.Match[str]) -> str:
    key = [part for part in fault[1].strip().split(".") if not part.isdigit()][-1]
    demand = next(words for pattern, words in _DEMANDS.items() if re.fullmatch(pattern, fault[2]))
    space = " " if fault[1].startswith(" ") else ""
    return f"{space}“{_CONTROLS.get(key, key.replace('_', ' ').capitalize())}” {demand}"
