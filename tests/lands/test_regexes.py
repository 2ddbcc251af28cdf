"""Putting off a pattern's compilation must never lose a match."""

import re
import warnings

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from manakit_core.definitions.regexes import Regex

ATOMS = ["a", "b", "ab", " ", ".", r"\w", r"\(", r"\|", "[ab]", "[^a]", "[])|]", r"\x61", r"\141", "{a}", "#"]
OPENINGS = ["(", "(?:", "(?P<name>", "(?=", "(?!", "(?i:", "(?x:", "(?>"]
REPEATS = ["", "", "", "?", "*", "+", "+?", "{0}", "{,2}", "{2}"]


def repeated(parts):
    return st.builds(str.__add__, parts, st.sampled_from(REPEATS))


def larger(parts):
    group = st.builds("{}{})".format, st.sampled_from(OPENINGS), parts)
    several = st.lists(parts, min_size=2, max_size=3)
    return repeated(group) | several.map("".join) | several.map("|".join)


@settings(max_examples=250)
@given(
    st.sampled_from(["", "", "(?i)", "(?x)"]),
    st.recursive(repeated(st.sampled_from(ATOMS)), larger, max_leaves=6),
)
def test_it_matches_what_re_matches(flags, body):
    try:
        with warnings.catch_warnings(action="ignore"):
            plain = re.compile(flags + body)
    except re.error:
        assume(False)
    lazy, letters = Regex(flags + body, {}, "here"), ["", "a", "b", "A", " ", "(", "|"]
    for text in (x + y + z for x in letters for y in letters for z in letters):
        assert bool(lazy.fullmatch(text)) == bool(plain.fullmatch(text)), text


def test_a_pattern_is_not_compiled_for_a_text_that_lacks_its_words(monkeypatch):
    regex = Regex(r"<seek> for (?:up to )?(?P<count>\d) lands?", {"seek": "[Ss]earch your library"}, "here")
    assert regex.fullmatch("Search your library for 1 land")["count"] == "1"
    monkeypatch.setattr(Regex, "compiled", lambda self: pytest.fail("compiled"))
    assert regex.fullmatch("Search your library for 1 creature") is None
