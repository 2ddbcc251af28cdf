"""A token as a card, so that the rules and the engine treat it as they do any other permanent."""

from manakit import Card, Face, PlayedCard, PlayedFace, Rules
from manakit_duel.cards.script import TokenScript
from manakit_duel.cards.selector import COLOR_WORDS, TYPE_WORDS

# The type of a token that stays beside its player and is no permanent, as being the monarch is played.
EMBLEM = "emblem"


def printed_token(name: str | None, token: TokenScript) -> PlayedCard:
    """One with no `name` is called by its size and subtypes, such as "2/2 Samurai token"."""
    types = token.types.replace("—", " ").split()
    tags = {word.lower() for word in types}
    if name is None:
        size = [] if token.power is None else [f"{token.power}/{token.toughness}"]
        name = " ".join(size + [word for word in types if word.lower() not in TYPE_WORDS])
    if EMBLEM not in tags:
        name = f"{name} token"
        tags |= {word for word, letter in COLOR_WORDS.items() if letter in token.colors}
        tags |= {"permanent", ("colorless", "monocolored", "multicolored")[min(len(token.colors), 2)]}
    # The engine has a place for a permanent only if it could be cast.
    face = Face(name=name, mana_cost="{0}", type_line=token.types, colors=tuple(token.colors))
    played = PlayedFace(face, frozenset({*tags, "token"}), Rules(mana=token.mana) if token.mana else None)
    return PlayedCard(Card(name=name, faces=(face,)), (played,))
