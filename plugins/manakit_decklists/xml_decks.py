"""MTGO's .dek and Cockatrice's .cod files."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from manakit import ManakitError
from manakit_decklists.headings import Zone, zone_of
from manakit_decklists.partial_decklist import PartialDecklist
from manakit_decklists.reader import FillingReader
from manakit_decklists.values import card_ref, is_yes, squeeze

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# A title or a comment may come first, but then the markup has to be unmistakable.
_START = re.compile(r"<(?:\?xml|!doctype|html|deck[\s>/]|cockatrice_deck)", re.IGNORECASE)
_WEB_PAGE = re.compile(r"<(?:!doctype )?html", re.IGNORECASE)
_SEARCHED_CHARACTERS = 2_000


class XmlReader(FillingReader):
    name = "xml"
    priority = 30

    def fill(self, text: str, partial: PartialDecklist) -> bool:
        start = _START.search(text.lstrip()[:_SEARCHED_CHARACTERS])
        if not start:
            return False
        offset = len(text) - len(text.lstrip()) + start.start()
        if _WEB_PAGE.match(text, offset):
            raise ManakitError("this is a web page; use the site's export or download button instead")
        above = text[:offset].split("\n")
        root = _parse(text[offset:], lines_above=len(above) - 1)
        for number, line in enumerate(above, start=1):
            if line.strip():
                partial.mention("Left out, above the XML", squeeze(line), number)
        if _tag(root) == "cockatrice_deck":
            _read_cockatrice(root, partial)
        elif _tag(root) == "deck":
            _read_mtgo(root, partial)
        else:
            raise ManakitError(f"XML with the root <{_tag(root)}> is neither an MTGO nor a Cockatrice deck")
        return True


def _parse(text: str, lines_above: int) -> "Element":
    from xml.parsers.expat import ErrorString

    from defusedxml import DefusedXmlException, ElementTree

    try:
        return ElementTree.fromstring(text)
    except DefusedXmlException:
        raise ManakitError("the XML declares entities, which are never expanded; remove them") from None
    except ElementTree.ParseError as error:
        line = error.position[0] + lines_above
        raise ManakitError(f"line {line}: not valid XML: {ErrorString(error.code)}") from None


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2].casefold()


def _attributes(element: "Element") -> dict[str, str]:
    return {name.casefold(): value for name, value in element.attrib.items()}


def _read_mtgo(root: "Element", partial: PartialDecklist) -> None:
    # An element such as <Sideboard> holds its cards, however deep.
    zones: dict[Element, Zone] = {}
    for element in root.iter():
        zone = zone_of(_tag(element)) or zones.get(element, "main")
        zones |= dict.fromkeys(element, zone)
        card = _attributes(element)
        if _tag(element) == "cards":
            name = card.pop("name", "")
            if is_yes(card.get("sideboard", "")):
                zone = "sideboard"
                del card["sideboard"]
            partial.add(card_ref(name), card.pop("quantity", ""), zone)
            partial.pass_over_fields(name, card)
        elif element is not root:
            _reject_cards([element], "not in a <Cards> element", partial)


def _reject_cards(elements: Iterable["Element"], reason: str, partial: PartialDecklist) -> None:
    for element in elements:
        name = _attributes(element).get("name")
        if _tag(element) == "card" or (name and not len(element)):
            partial.reject(name or "".join(element.itertext()), None, reason)


def _read_cockatrice(root: "Element", partial: PartialDecklist) -> None:
    for element in root:
        if _tag(element) == "deckname":
            partial.title = element.text
        elif _tag(element) == "format":
            partial.format = element.text
        elif _tag(element) == "zone":
            _read_zone(element, partial)
        else:
            _reject_cards(element.iter(), "outside every zone", partial)


def _read_zone(element: "Element", partial: PartialDecklist) -> None:
    name = _attributes(element).get("name", "")
    zone = zone_of(name)
    for card in (_attributes(child) for child in element):
        if zone is None:
            partial.reject(card.get("name", ""), None, f"in the unknown zone {name!r}")
        else:
            ref = card_ref(card.get("name", ""), card.get("setshortname"), card.get("collectornumber"))
            partial.add(ref, card.pop("number", "1"), zone)
            partial.pass_over_fields(ref.name, card)
