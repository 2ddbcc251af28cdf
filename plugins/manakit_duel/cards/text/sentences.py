"""Reading the sentences of one spell or ability as a list of effects."""

import re
from contextlib import suppress

from manakit_duel.cards.text.nouns import Unread
from manakit_duel.cards.text.patterns import DuelPatterns
from manakit_duel.cards.text.slots import Context, Keys, read_by, read_cost

# The most sentences that one pattern spans.
_LONGEST = 3
_AGREED = {"agreed": True}


class EffectReader:
    """It keeps the effects read so far, and what words such as "it" have come to mean."""

    def __init__(self, patterns: DuelPatterns, context: Context) -> None:
        self._patterns = patterns
        self._context = context
        self.effects: list[Keys] = []

    def read(self, paragraph: str) -> list[Keys]:
        if not paragraph.endswith("."):
            raise Unread(paragraph)
        sentences = [each[:1].lower() + each[1:] for each in paragraph[:-1].split(". ")]
        while sentences:
            # Whether a later sentence falls under the same "if" or "may" cannot be told from its words.
            is_after_a_condition = self._read_first(sentences)
            if is_after_a_condition and sentences:
                raise Unread(sentences[0])
        return self.effects

    def _read_first(self, sentences: list[str]) -> bool:
        """Take the first sentence, or the first few, off the list. True if they were conditional."""
        for count in range(min(_LONGEST, len(sentences)), 0, -1):
            text = ". ".join(sentences[:count])
            if self._read_as_instead(text):
                del sentences[:count]
                return False
            with suppress(Unread):
                effects, self._context = self._sentence(text)
                self.effects += effects
                del sentences[:count]
                return any("when" in effect for effect in effects)
        raise Unread(sentences[0])

    def _read_as_instead(self, text: str) -> bool:
        """Such as "~ deals 4 damage instead if you control three or more artifacts"."""
        more = r"(?:~|it) deals (?P<amount>\d+) damage(?: to that creature| to it)? instead"
        found = re.fullmatch(rf"{more} if (?P<when>[^.]+)", text) or re.fullmatch(
            rf"if (?P<when>[^.]+), {more}", text
        )
        last = self.effects[-1] if self.effects else {}
        if not (found and last.get("do") == "damage" and isinstance(last["amount"], int)):
            return False
        when = read_by(self._patterns.conditions, found["when"], self._context)
        last["amount"] = {"base": last["amount"], "when": when, "instead": int(found["amount"])}
        return True

    def _sentence(self, text: str) -> tuple[list[Keys], Context]:
        context = self._context
        if found := re.fullmatch(r"you may ([^.]+)\. if you do, (.+)", text):
            may = {"do": "may", "costs": self._choice_of_costs(found[1])}
            effects, context = self._clauses(found[2], context)
            return [may, *(effect | {"when": _AGREED} for effect in effects)], context
        if found := re.fullmatch(r"you may ([^.]+)", text):
            effects, context = self._clauses(found[1], context)
            return [{"do": "may"}, *(effect | {"when": _AGREED} for effect in effects)], context
        if found := re.fullmatch(r"(?:then )?if ([^.,]+), ([^.]+)", text):
            when = read_by(self._patterns.conditions, found[1], context)
            effects, context = self._clauses(found[2], context)
            # A target that is needed only if the spell was kicked is not chosen otherwise, and each effect would
            # test a condition that the one before may have changed.
            if any("target" in effect for effect in effects) or (len(effects) > 1 and "way" not in when):
                raise Unread(text)
            return [effect | {"when": when} for effect in effects], context
        return self._clauses(text.removeprefix("then "), context)

    def _choice_of_costs(self, text: str) -> list[Keys]:
        parts = re.split(r" or (?=discard|sacrifice|pay)", text)
        costs = [read_cost(part, self._context) for part in parts]
        if any("zone" in cost for cost in costs):
            raise Unread(text)
        return costs

    def _clauses(self, text: str, context: Context) -> tuple[list[Keys], Context]:
        """One effect, or several that "and" or "then" join."""
        with suppress(Unread):
            effect = self._clause(text, context)
            return ([effect] if effect else []), context.after(effect)
        for joint in re.finditer(r",? (?:and|then) |, ", "" if ". " in text else text):
            with suppress(Unread):
                first = self._clause(text[: joint.start()], context)
                rest = text[joint.end() :]
                if first.get("do") == "damage" and re.match(r"\d+ damage to ", rest):
                    rest = f"~ deals {rest}"
                others, after = self._clauses(rest, context.after(first))
                return [first, *others], after
        raise Unread(text)

    def _clause(self, text: str, context: Context) -> Keys:
        if text.startswith("it deals ") and context.it_deals:
            text = "~" + text.removeprefix("it")
        if text.startswith("attach it ") and context.it == "this":
            text = "attach ~" + text.removeprefix("attach it")
        # A verb with no subject has that of the clause before, or is an order to the controller.
        if re.match(r"(draws|discards|gains \d|loses \d|mills|sacrifices)", text):
            text = f"that player {text}"
        elif re.match(r"(draw|discard|gain \d|lose \d|mill|sacrifice an?) ?", text):
            text = f"you {text}"
        return read_by(self._patterns.effects, text, context)
