"""What counts as breaking a release. Each function lists the faults, and lets additions pass."""

REQUIRED = "<required>"
_POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
_NAMED = ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")
_VARIADIC = ("VAR_POSITIONAL", "VAR_KEYWORD")


def broken_entries(released, current):
    """Both map a name to any of `parameters`, `includes`, `at_least` and `value`."""
    faults = []
    for name, old in released.items():
        if name in current:
            faults += [f"{name}: {fault}" for fault in _broken_entry(old, current[name])]
        else:
            faults.append(f"{name}: is gone")
    return faults


def _broken_entry(old, new):
    if ("parameters" in old) != ("parameters" in new):
        yield "can no longer be called" if "parameters" in old else "must now be called"
    elif "parameters" in old:
        yield from broken_parameters(old["parameters"], new["parameters"])
    for each in old.get("includes", ()):
        if each not in new.get("includes", ()):
            yield f"has lost {each}"
    if "at_least" in old and new["at_least"] < old["at_least"]:
        yield f"fell from {old['at_least']} to {new['at_least']}"
    if "value" in old and new.get("value") != old["value"]:
        yield f"was {old['value']}, and is {new.get('value')}"


def broken_parameters(old, new):
    """Each parameter is its name, the name of its `inspect` kind, and its default or `REQUIRED`."""
    by_place = [each for each in new if each[1] in _POSITIONAL]
    by_name = {each[0]: each for each in new if each[1] in _NAMED}
    faults, matched = [], set()
    for place, (name, kind, default) in enumerate(old):
        if kind in _VARIADIC:
            if kind not in [each[1] for each in new]:
                faults.append(f"{name} is gone")
            elif kind == "VAR_POSITIONAL" and len(by_place) != place:
                faults.append(f"{name} has moved")
            continue
        in_its_place = by_place[place] if place < len(by_place) else None
        match = in_its_place if kind == "POSITIONAL_ONLY" else by_name.get(name)
        if match is None:
            faults.append(f"{name} is gone")
            continue
        matched.add(match[0])
        if kind in _POSITIONAL and match is not in_its_place:
            faults.append(f"{name} has moved")
        if default not in (REQUIRED, match[2]):
            faults.append(f"the default of {name} was {default}, and is {match[2]}")
    for name, kind, default in new:
        if name not in matched and kind not in _VARIADIC and default == REQUIRED:
            faults.append(f"{name} is new and required")
    return faults


def lost_values(released, current, path=""):
    """Compares JSON, in which an object may gain keys."""
    if isinstance(released, dict) and isinstance(current, dict):
        faults = []
        for key, value in released.items():
            if key in current:
                faults += lost_values(value, current[key], f"{path}.{key}")
            else:
                faults.append(f"{path}.{key}: is gone")
        return faults
    if isinstance(released, list) and isinstance(current, list) and len(released) == len(current):
        faults = []
        for place, value in enumerate(released):
            faults += lost_values(value, current[place], f"{path}[{place}]")
        return faults
    return [] if released == current else [f"{path}: was {released!r}, and is {current!r}"]


def key_paths(data, path=""):
    """Every key in some JSON, such as `.cards[].failures.wrong_colors`."""
    paths = set()
    if isinstance(data, list):
        for item in data:
            paths |= key_paths(item, f"{path}[]")
    # The keys of these two are the names of spells.
    elif isinstance(data, dict) and not path.endswith((".helps", ".hurts")):
        for key, value in data.items():
            paths |= {f"{path}.{key}", *key_paths(value, f"{path}.{key}")}
    return paths
