"""Users' and plugins' definitions over the bundled ones."""

import pytest

from manakit import Card, Condition, Face, LandBehavior, Mana, Model, Plugins, Rules, Tag, hookimpl
from manakit_core.cards.describe import describe
from manakit_core.definitions import Definitions


def played(definitions, name):
    return definitions.play(definitions.card(name))


def test_an_override_keeps_the_type_and_replaces_the_rules(define):
    mine = define('[cards."urborg, tomb of yawgmoth"]\nfamily = "tapped"\ncolors = "C"')
    urborg = played(mine, "Urborg, Tomb of Yawgmoth")
    assert (urborg.name, urborg.family, urborg.source) == ("Urborg, Tomb of Yawgmoth", "tapped", "mine.toml")
    assert "legendary" in urborg.faces[0].tags
    assert urborg.faces[0].rules == Rules(enters_tapped=True, mana={"add": "C"})
    assert not mine.needs_lookup("Urborg, Tomb of Yawgmoth")


def test_new_rules_drop_the_old_caveat_and_a_caveat_alone_keeps_the_rules(define, bundled):
    mine = define(
        '[cards]\n"Aether Hub".mana.add = "C"\nTundra = { approximate = "Proxy.", tags = ["Mine"] }'
    )
    assert played(bundled, "Aether Hub").approximate and not played(mine, "Aether Hub").approximate
    tundra = played(mine, "Tundra")
    assert (tundra.approximate, tundra.family) == ("Proxy.", "dual") and "mine" in tundra.faces[0].tags


def test_one_face_can_be_overridden_by_its_own_name(define):
    mine = define('[cards]\n"Mistgate Pathway".mana.add = "R"\n"Bala Ged Recovery".mana.add = "B"')
    assert [face.rules.mana[0].add for face in played(mine, "Hengegate Pathway").faces] == [("W",), ("R",)]
    spell, land = played(mine, "Bala Ged Recovery").faces
    assert (spell.rules, land.rules) == (None, Rules(mana={"add": "B"}))


def test_a_definition_with_no_type_asks_for_a_lookup(define):
    mine = define('[cards]\n"New Land".mana.add = "W"\n"Big Delve".cost = "1B"\nTyped.type = "Instant"')
    assert [mine.needs_lookup(name) for name in ("New Land", "Big Delve", "Typed")] == [True, True, False]
    assert mine.card("New Land").is_land and not mine.card("Big Delve").is_land


def test_a_cost_override_lands_on_the_face_it_names(define):
    faces = (
        Face(name="Ogre", mana_cost="{2}{R}", type_line="Creature — Ogre"),
        Face(name="Thump", mana_cost="{1}{R}", type_line="Instant — Adventure"),
    )
    card = define('cards.Thump.cost = "R"').play(Card(name="Ogre // Thump", faces=faces, layout="adventure"))
    assert [face.face.mana_cost for face in card.faces] == ["{2}{R}", "{R}"]
    assert card.card.faces[1].type_line == "Instant — Adventure" and not card.is_land


def test_a_spell_can_be_given_rules(define):
    elf = played(define('cards.Elf = { type = "Creature — Elf", cost = "G", mana.add = "G" }'), "Elf")
    assert not elf.is_land and elf.faces[0].rules.mana == (Mana(add="G"),)


def test_a_family_can_read_spells(define, invent):
    mine = define(
        "[families.rock]\nbehavior = 'mana'\nread_on = 'artifact'\npatterns = ['<tap>: Add <output>']"
    )
    rock = invent("{T}: Add {C}{C}.", "Artifact", definitions=mine, cost="{1}")
    assert (rock.family, rock.faces[0].rules.mana) == ("rock", (Mana(add="CC"),))
    assert invent("Flying", "Artifact", definitions=mine).faces[0].rules is None


def test_a_user_can_extend_a_bundled_family(define, invent):
    mine = define("[families.fast]\npatterns = ['Swift']\ncards.Quickmire = 'UB'")
    early = Condition(control="land", other=True, at_most=2)
    assert played(mine, "Quickmire").faces[0].rules.unless == early
    assert invent("Swift", definitions=mine).faces[0].rules.unless == early
    assert played(mine, "Seachrome Coast").faces[0].rules.unless == early


def test_a_user_can_call_an_ability_irrelevant(define, invent):
    mine = define("irrelevant = ['Glorp \\d']")
    assert invent("Glorp 2").approximate and not invent("Glorp 2", definitions=mine).approximate


def test_a_folder_is_read_in_order_and_its_files_share_families(plugins, tmp_path):
    (tmp_path / "a.toml").write_text('cards.X.family = "late"\ncards.Y.mana.add = "W"')
    (tmp_path / "b.TOML").write_text('families.late.mana.add = "R"\ncards.Y.mana.add = "U"')
    (tmp_path / "._a.toml").write_bytes(b"\0\5\x16\7")
    mine = Definitions(plugins, [tmp_path])
    assert [describe(played(mine, name)) for name in "XY"] == ["Taps for R.", "Taps for U."]


class Dawn(LandBehavior):
    name = "dawn"

    class Options(Model):
        until: int

    def rules(self, face):
        if self.options.until == 13:
            raise RuntimeError("unlucky")
        early = Condition(fact="turn", at_most=self.options.until)
        return Rules(mana=(Mana(add="W", when=early),))


def plugin_with(folder, tags=(), **files):
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text)

    class Outsider:
        @hookimpl
        def manakit_land_behaviors(self):
            return [Dawn]

        @hookimpl
        def manakit_card_definitions(self):
            return [folder / f"{name}.toml" for name in files]

        @hookimpl
        def manakit_tags(self):
            return tags

    return Plugins(extra=[Outsider()])


DAWN = """
[families.dawn]
behavior = "dawn"
patterns = ['Dawn (?P<until>\\d+)']
cards.Sunrise = { until = 2 }
cards.Tundra = { until = 1 }
"""


def test_a_plugin_adds_a_land_type(tmp_path, invent):
    short = Tag("short", lambda face: len(face.name) < 8)
    definitions = Definitions(plugin_with(tmp_path, [short], dawn=DAWN))
    assert describe(played(definitions, "Sunrise")) == "Taps for W if it is turn 2 or earlier."
    assert "short" in played(definitions, "Sunrise").faces[0].tags
    assert invent("Dawn 4", definitions=definitions).family == "dawn"
    assert definitions.problems == []


def test_a_plugin_beats_the_bundled_files_and_a_user_beats_both(tmp_path, define):
    mine = define('cards.Sunrise.family = "fast"', plugin_with(tmp_path, dawn=DAWN))
    assert [played(mine, name).family for name in ("Tundra", "Sunrise")] == ["dawn", "fast"]


@pytest.mark.parametrize("bad", ["[cards", "cards.Plains.mana.add = 'Q'", "cards.Plains.family = 'nope'"])
def test_a_plugins_bad_file_is_named_and_left_out(tmp_path, bad):
    definitions = Definitions(plugin_with(tmp_path, bad=bad, dawn=DAWN))
    (problem,) = definitions.problems
    assert "Outsider" in problem and "bad.toml" in problem
    assert [played(definitions, name).family for name in ("Plains", "Sunrise")] == ["basic", "dawn"]


def test_a_plugins_code_that_raises_is_named_once(tmp_path, invent):
    broken = Tag("broken", lambda face: 1 / 0)
    definitions = Definitions(plugin_with(tmp_path, [broken], dawn=DAWN + "cards.Omen = { until = 13 }"))
    assert played(definitions, "Omen").approximate and invent("Dawn 13", definitions=definitions).approximate
    assert not played(definitions, "Sunrise").approximate
    behavior, tag = definitions.problems
    assert "broken" in tag and "ZeroDivisionError" in tag
    assert "dawn" in behavior and "unlucky" in behavior
