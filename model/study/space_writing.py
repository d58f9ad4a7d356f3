"""Writing the `[space]` section of a study file."""

from collections.abc import Mapping
from typing import Any

from model.settings.parameter_entries import entry_of
from model.space import Space, regeneration, wording
from model.study.space_parts import entry_of_sentence
from model.study.space_section import BUILTINS, builtin, builtin_section


def write_section(space: Space) -> dict[str, Any]:
    """A built-in space by its name, a generated one by its rules, and any other in full."""
    if space.rules:
        return _of_rules(space)
    for name in BUILTINS:
        if "rules" not in builtin_section(name) and space == builtin(name):
            return {"builtin": name}
    sentences = [entry_of_sentence(sentence, space.grammars) for sentence in space.sentences]
    return {**frame_of(space), **_listed(space), **labels_of(space), "sentences": sentences}


def frame_of(space: Space) -> dict[str, Any]:
    """The keys `parameters` and `exclude`."""
    section: dict[str, Any] = {"parameters": tuple(map(entry_of, space.parameters))}
    return section | ({"exclude": space.exclude} if space.exclude else {})


def labels_of(space: Space, source: Space | None = None) -> dict[str, Any]:
    """The keys `names` and `glosses`, as far as they differ from those that the source gives."""
    section = {}
    for key in ("names", "glosses"):
        own: Mapping[int, str] = getattr(space, key)
        usual: Mapping[int, str] = getattr(source, key) if source else {}
        gone = {setting: "" for setting in usual if space.grammars.position(setting) is not None}
        differing = {setting: text for setting, text in {**gone, **own}.items() if usual.get(setting) != text}
        if differing:
            spelled = wording.as_saved(space)
            section[key] = {spelled[g]: text for g, text in space.by_position(differing).items()}
    return section


def _listed(space: Space) -> dict[str, Any]:
    return {} if space.listed is None else {"grammars": list(wording.as_saved(space))}


def _of_rules(space: Space) -> dict[str, Any]:
    name = next((name for name in BUILTINS if builtin_section(name).get("rules") == space.rules), None)
    source = builtin(name) if name else regeneration.generated(space.rules)
    section = {"builtin": name} if name else {"rules": space.rules}
    notes = [{"text": text, **own} for text, own in regeneration.notes(space, source).items()]
    return {
        **section,
        **_listed(space),
        **labels_of(space, source),
        **({"sentences": notes} if notes else {}),
    }
