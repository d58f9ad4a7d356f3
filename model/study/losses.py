"""What an edit would take away beside the thing that it removes, in words."""

from collections.abc import Callable

from model.errors import Place
from model.settings import Section
from model.settings.traits import Blank, Flag, Refers
from model.study.paths import Setting, find
from model.study.renaming import recording_drops
from model.study.schema import Study


def with_losses(study: Study, edit: Callable[[Study], Study]) -> tuple[Study, list[str]]:
    """The edited study, and a phrase for each setting that went because what it referred to did."""
    with recording_drops() as dropped:
        edited = edit(study)
    phrases = (_phrase(before, place) for before, place in dropped)
    return edited, list(dict.fromkeys(filter(None, phrases)))


def _phrase(study: Study, place: Place) -> str | None:
    depth = next((k for k, key in enumerate(place) if isinstance(key, int)), len(place))
    lost = find(study, place[:depth])
    if lost is None or place[0] == "view" or (lost.is_share and lost.value == 0):
        return None
    if depth < len(place):
        item = _item(lost, int(place[depth]))
        return f"{lost.title}: {item}" if item else lost.title
    if lost.declaration.has(Flag.MIX) and (blank := lost.declaration.trait(Blank)):
        return f"{lost.title}: {_grammars(lost)}, which becomes “{blank.words}”"
    return lost.title


def _grammars(mix: Setting) -> str:
    space = mix.study.space
    names = [mix.value] if isinstance(mix.value, str) else mix.value
    return ", ".join(space.label(space.grammar(bits)) for bits in names)


def _item(lost: Setting, position: int) -> str:
    """One item of a list: a sentence, a setting to fit, or a setting that a sweep varies."""
    item, declaration = lost.value[position], lost.declaration.item
    refers = declaration.trait(Refers) if declaration else None
    path = item if refers and refers.to == "path" else getattr(item, "path", None)
    named = find(lost.study, path) if path else None
    if isinstance(item, Section) and not named:
        return ""
    return named.title if named else f"“{item}”"
