"""The toolkit's messages speak of flags. On the page, they speak of its controls."""

import re

_PHRASES = {
    "--swap: ": "",
    "Give its cost with --cost.": "Write its cost instead.",
    "give it one with --card-cost": "ask about a cost instead",
    "such as --steps": "in --steps, such as",
    "; try more --effort": "",
    " (--cast NAME overrules that)": "",
    "of `manakit analyze`": "of the analysis",
}
_CONTROLS = {
    "--budget": "Budget",
    "--exclude": "Never play",
    "--format": "Format",
    "--include": "Also consider",
    "--keep": "Always play",
    "--lands": "Number of lands",
    "--min-basics": "Fewest basics",
    "--steps": "Steps",
    "--swaps": "Most lands to change",
}
_FLAG = re.compile(r"(?<![\w-])--[a-z]+(?:-[a-z]+)*")


def in_page_words(message: str) -> str:
    for phrase, words in _PHRASES.items():
        message = message.replace(phrase, words)
    return _FLAG.sub(lambda flag: f"“{_CONTROLS[flag[0]]}”" if flag[0] in _CONTROLS else flag[0], message)
