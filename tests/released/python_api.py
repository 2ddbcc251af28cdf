"""Describes the Python API as data: each public name, and what a program can rely on in it."""

import ast
import dataclasses
import enum
import inspect
import textwrap
from functools import cache
from importlib import import_module
from typing import Literal, get_args, get_origin

from pydantic import BaseModel

import manakit
import manakit_duel
from manakit.kernels import Record
from released.compatibility import REQUIRED

# Public modules that are reached as attributes. All that they define is public.
ATTRIBUTE_MODULES = ("manakit.results", "manakit.limits", "manakit.kernels.layout", "manakit_duel.moves")
_OPERATORS = {"__add__", "__call__", "__contains__", "__enter__", "__getitem__", "__iter__", "__len__"}


def module_named(name):
    if name in ATTRIBUTE_MODULES:
        package, _, attribute = name.rpartition(".")
        return getattr(import_module(package), attribute)
    return import_module(name)


def names_in(module_name):
    module = module_named(module_name)
    names = set(getattr(module, "__all__", ()))
    if module_name in ATTRIBUTE_MODULES:
        for statement in ast.parse(inspect.getsource(module)).body:
            if isinstance(statement, ast.ClassDef | ast.FunctionDef):
                names.add(statement.name)
            elif isinstance(statement, ast.Assign | ast.AnnAssign):
                names |= {node.id for node in _stores(statement, ast.Name)}
    return sorted(name for name in names if not name.startswith("_"))


def describe_modules(names_by_module):
    """Names are looked up as a program would, so one that has moved or become an alias still counts."""
    values = {}
    for module_name, names in names_by_module.items():
        module = module_named(module_name)
        for name in names:
            if hasattr(module, name):
                values[f"{module_name}.{name}"] = getattr(module, name)
    classes = {path: value for path, value in values.items() if inspect.isclass(value)}
    bases = classes | {base.__name__: base for base in (BaseModel, Exception, ValueError, tuple, str, int)}
    described = {}
    for path, value in values.items():
        if path in classes:
            own_bases = [name for name, base in bases.items() if name != path and issubclass(value, base)]
            described[path] = {"includes": own_bases, **_constructor(value)}
            described |= _members(path, value)
        else:
            described[path] = _module_value(path, value)
    return described


def describe_attribute_types():
    """Classes with no public name, which programs meet as the attributes of public ones."""
    settings = manakit.Settings(offline=True, spells={"Absorb": {"turn": 4}})
    deck = manakit_duel.get_8ed_core_gold_deck()
    game = manakit_duel.Game(manakit_duel.Player(deck), manakit_duel.Player(deck), seed=1)
    game.start_game()
    report = manakit_duel.play_duel(deck, deck, games=1, seed=1, workers=1, keep=1)
    samples = {
        "Settings.mulligan": settings.mulligan,
        "Settings.spells[]": settings.spells["Absorb"],
        "Deck.format": manakit.Toolkit(settings).read_deck("60 Island").format,
        "Plugins.offers()[]": manakit.Plugins().offers("strategies")[0],
        "DuelCard.script": deck.cards[0].script,
        "DuelReport.standings[]": report.standings[0],
        "DuelReport.matches[]": report.matches[0],
        "Game.options": game.options,
        "Player.lands[]": report.kept.winner.lands[0],
        "View.me": manakit_duel.View(game, 0).me,
    }
    described = {}
    for path, sample in samples.items():
        described |= _members(path, type(sample))
    return described


def describe_plugins():
    """The hooks, and the built-in components with their options, which users' files name."""
    plugins = manakit.Plugins()
    described = {}
    for name, hook in vars(plugins.hook).items():
        if hook.has_spec():
            described[f"hook {name}"] = {"includes": list(hook.spec.argnames)}
    for kind in plugins.kinds:
        for offer in plugins.offers(kind):
            options = getattr(offer.value, "Options", None)
            described[f"{kind} {offer.name}"] = _constructor(options) if options else {}
    return described


def describe(names_by_module):
    return describe_modules(names_by_module) | describe_attribute_types() | describe_plugins()


def _module_value(path, value):
    if get_origin(value) is Literal:
        return {"includes": list(get_args(value))}
    if get_origin(value):
        return {}
    if path in ("manakit.hookimpl", "manakit.hookspec"):
        return {}  # Their signatures are pluggy's, and vary with its version.
    if callable(value):
        return {"parameters": _parameters(value)}
    if path.startswith("manakit.limits."):
        return {"at_least": value}
    if path.endswith("_FLAGS"):
        return {"includes": list(value)}
    if path.startswith("manakit.kernels."):
        return {}  # The manual says that the engine's constants may change.
    return {"value": _shown(value)}


def _constructor(kind):
    if issubclass(kind, BaseModel):
        parameters = []
        for name, field in kind.model_fields.items():
            default = REQUIRED
            if not field.is_required():
                default = _shown(field.get_default(call_default_factory=True))
            parameters.append([name, "KEYWORD_ONLY", default])
        return {"parameters": parameters}
    has_own = inspect.isfunction(kind.__init__) or inspect.isfunction(kind.__new__)
    if issubclass(kind, enum.Enum) or not has_own:
        return {"parameters": []}
    parameters = _parameters(kind)
    if dataclasses.is_dataclass(kind):
        factories = {field.name: field.default_factory for field in dataclasses.fields(kind)}
        for parameter in parameters:
            if callable(factory := factories.get(parameter[0])):
                parameter[2] = _shown(factory())
    return {"parameters": parameters}


def _parameters(function):
    return [
        [each.name, each.kind.name, REQUIRED if each.default is each.empty else _shown(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def _members(path, kind):
    members = {}
    is_model = issubclass(kind, BaseModel)
    # A field's default is held with the constructor, so that a field may become a property.
    fields = {field.name for field in dataclasses.fields(kind)} if dataclasses.is_dataclass(kind) else set()
    for owner in reversed(kind.__mro__):
        if owner.__module__.startswith("manakit"):
            members |= {name: {} for name in _instance_attributes(owner) if name not in members}
            members |= {name: _member(kind, name) for name in vars(owner) if _is_held(name)}
    members |= {name: {} for name in fields}
    if issubclass(kind, enum.Enum):
        members |= {name: {"value": _shown(each)} for name, each in kind.__members__.items()}
    if issubclass(kind, Record) and kind is not Record:
        members |= {name: {} for name in kind.dtype.names}
    return {
        f"{path}.{name}": member
        for name, member in sorted(members.items())
        if _is_held(name) and not (is_model and name in dir(BaseModel))
    }


def _is_held(name):
    return not name.startswith("_") or name in _OPERATORS


def _member(kind, name):
    raw = inspect.getattr_static(kind, name)
    if isinstance(raw, classmethod | staticmethod):
        return {"parameters": _parameters(getattr(kind, name)), "includes": ["callable on the class"]}
    if inspect.isfunction(raw):
        return {"parameters": _parameters(raw)[1:]}
    if inspect.isclass(raw):
        return _constructor(raw)
    if raw is None or isinstance(raw, bool | int | float | str):
        return {"value": _shown(raw)}
    return {}


@cache
def _instance_attributes(kind):
    """Those that are annotated, or that a method sets on `self`."""
    names = set(inspect.get_annotations(kind))
    for method in vars(kind).values():
        # The methods that dataclasses and named tuples generate have no source.
        if inspect.isfunction(method) and inspect.getfile(inspect.unwrap(method)).endswith(".py"):
            tree = ast.parse(textwrap.dedent(inspect.getsource(method)))
            names |= {node.attr for node in _stores(tree, ast.Attribute) if ast.unparse(node.value) == "self"}
    return names


def _stores(tree, kind):
    return [node for node in ast.walk(tree) if isinstance(node, kind) and isinstance(node.ctx, ast.Store)]


def _shown(value):
    """A value as text that holds no class's name and no address."""
    if isinstance(value, enum.Enum):
        return _shown(value.value)
    if isinstance(value, BaseModel):
        return _shown(value.model_dump(exclude_defaults=True))
    if isinstance(value, dict):
        return repr({key: _shown(each) for key, each in sorted(value.items())})
    if isinstance(value, set | frozenset):
        return _shown(sorted(value))
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_shown, value))}]"
    if value is None or isinstance(value, int | float | str | bytes):
        return repr(value)
    return "<object>"
