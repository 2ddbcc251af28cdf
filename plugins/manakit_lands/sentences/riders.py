"""Clauses that come with an effect and change nothing that a goldfish follows.

Life totals are not followed, and a spell never lacks a target among opponents' cards. No clause here may speak
of the player's mana, lands, untapping or costs, as it is passed over without a word.
"""

# An opponent has permanents to aim at, but no card in a graveyard.
_NOT_YOURS = r"(?![^.]*\b(?:you control|you own|card|cards)\b)"
_NOUN = r"(?:(?! and |, then )[\w ,/'-])+"
_TARGET = rf"{_NOT_YOURS}(?:another |up to \w+ (?:other )?)?target {_NOUN}"
_VICTIMS = rf"(?:any target|each opponent|each player|you|{_TARGET})"

RIDERS = (
    rf"(?:destroy|exile|tap|goad) {_TARGET}",
    r"(?:it|they) can't be regenerated",
    rf"return {_TARGET} to (?:its owner's hand|their owners' hands)",
    rf"(?:~|it) deals \d+ damage to {_VICTIMS}",
    rf"{_TARGET} (?:gets [+-]\d+/[+-]\d+|gains (?!haste)[a-z ]+|can't block) (?:until end of turn|this turn)",
    rf"put \w+ [+-]1/[+-]1 counters? on {_TARGET}",
    r"put \w+ \+1/\+1 counters? on ~",
    r"~ gets \+\d+/\+\d+ until end of turn",
    r"(?:each|target) opponent (?:discards|mills|draws) \w+ cards?",
    r"(?:each|target) opponent sacrifices an? (?:creature|artifact|enchantment)(?: of their choice)?",
    r"any number of target players each lose \d+ life and sacrifice a creature(?: of their choice)?",
    r"you get \w+ (?:rad|poison) counters?",
    r"(?:each|target) player (?:gains|loses) \d+ life",
    r"(?:learn|the Ring tempts you)",
    # Mana that is added outside a payment lasts for the turn in any case.
    r"until end of turn, you don't lose this mana as steps and phases end",
)
