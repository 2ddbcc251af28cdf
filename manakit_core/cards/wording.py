"""Bits of English that descriptions of rules are made of."""

from collections.abc import Iterable, Sequence


def card_words(match: Sequence[str]) -> str:
    # A changeling is every creature type, which players need not be told.
    phrases = [phrase for phrase in match if "changeling" not in phrase.split()] or match
    return in_words("chosen-type " + p.replace("chosen", "").strip() if "chosen" in p else p for p in phrases)


def in_words(items: Iterable[str], joint: str = "or") -> str:
    *first, last = [item.strip() for item in items] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def some(count: int, noun: str) -> str:
    return with_article(noun) if count == 1 else counted(count, noun)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else plural(noun)}"


def with_article(noun: str) -> str:
    if noun.startswith("other "):
        return f"an{noun}"
    return f"{'an' if noun.lower().startswith(tuple('aeiou')) else 'a'} {noun}"


def plural(noun: str) -> str:
    return noun if noun.endswith("s") else f"{noun}s"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
