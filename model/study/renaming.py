"""One walk over a study's references: to check them, to spell them by name, and to follow an edit."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from model.errors import Place, StudyError, as_spelled, at, quoted, spell, unknown
from model.settings import Section
from model.settings.declarations import Declaration, fields_of
from model.settings.traits import Flag, Refers
from model.space import Space, conditions, digits, formulas, wording
from model.space.space import RANKS
from model.study.paths import declared, keys_of, levels_of, part_of

if TYPE_CHECKING:
    from model.study.schema import Study


class Gone(Exception):
    """What a reference named is no longer in the study."""


@dataclass(frozen=True)
class Renaming:
    """What each kind of reference becomes. A function raises Gone for a thing that no longer exists."""

    grammar: Callable[[str], str] = str
    # Applied first to a grammar that a setting belongs to, such as its own weights or the path to its share.
    owner: Callable[[str], str] = str
    condition: Callable[[str], str] = str  # or mask
    speaker: Callable[[str], str] | None = None  # for speakers given as a grammar, if not as `grammar`
    formula: Callable[[str], str] = str
    rate: Callable[[str], str] = str
    sentence: Callable[[str], str] = str
    tag: Callable[[str], str] = str
    community: Callable[[str], str] = str
    event: Callable[[str], str] = str
    sweep: Callable[[str], str] = str
    scenario: Callable[[str], str] = str
    is_edit: bool = False  # an edit may make two grammars one, which in a typed study is a mistake
    # With one parameter, speakers of a grammar are those of a value, and stay so once there are more.
    splits_grammars: bool = False


def resolving(study: "Study") -> Renaming:
    """Check each reference, and turn names into keys."""
    space = study.space

    def among(what: str, known: Callable[[], Collection[str]]) -> Callable[[str], str]:
        def check(name: str) -> str:
            if name not in known() and (name := as_spelled(name, known())) not in known():
                raise StudyError(unknown(what, name, known()))
            return name

        return check

    def condition(text: str) -> str:
        if space.grammars.are_switches and digits.looks_like_bits(bits := digits.bare(text)):
            text = bits
        if text:
            space.condition(text)
        return text

    def formula(text: str) -> str:
        formulas.check(text, study.rates)
        return text

    return Renaming(
        grammar=lambda reference: space.key(space.grammar(reference)),
        condition=condition,
        formula=formula,
        rate=among("rate", lambda: study.rates),
        sentence=lambda text: space.texts[space.sentence(text)],
        tag=among("sentence with the tag", lambda: space.tags),
        community=among("community", lambda: study.communities),
    )


def naming(space: Space, spellings: Sequence[str] | None = None) -> Renaming:
    """Refer to grammars by name where they have one, as a person would, and else by their `spellings`."""

    def spelling(spelled: Sequence[str]) -> Callable[[str], str]:
        def grammar(reference: str) -> str:
            if not space.is_grammar(reference):  # in a sweep that has not been checked
                return reference
            return space.name(g := space.grammar(reference)) or spelled[g]

        return grammar

    usual = wording.as_saved(space)  # these give every value, and so are never taken for a group
    return Renaming(grammar=spelling(spellings or usual), speaker=spelling(usual))


def naming_for(space: Space, other: Space) -> Renaming:
    """References that mean the same in another space: in words, if it has the parameters in other places."""
    if not space.has_moved_in(other):
        return naming(space)
    in_words = naming(space, wording.conditions(space.grammars)).grammar

    def condition(text: str) -> str:
        return text and conditions.spelled(space.condition(text), space.parameters)

    return Renaming(grammar=in_words, condition=condition)


# The study before the edit, and the place in it of each setting that the edit has dropped.
Dropped = list[tuple["Study", Place]]
_dropped: ContextVar[Dropped | None] = ContextVar("dropped", default=None)


@contextmanager
def recording_drops() -> Iterator[Dropped]:
    """Collect the settings that edits made inside take away, because what they referred to is gone."""
    dropped: Dropped = []
    token = _dropped.set(dropped)
    try:
        yield dropped
    finally:
        _dropped.reset(token)


def record_drops(study: "Study", places: Iterable[Place]) -> None:
    """Note that an edit takes away the settings at these places."""
    if (dropped := _dropped.get()) is not None:
        dropped += [(study, place) for place in places]


def renamed(
    study: "Study",
    renaming: Renaming,
    sections: Collection[str] | None = None,
    removed: Collection[Place] = (),
) -> "Study":
    """With every reference in some sections, or all, rewritten. A setting whose subject is gone is reset.

    That is recorded, unless it is one of the places that are `removed` on purpose.
    """
    walk = _Walk(study, renaming)
    names = [name for name in fields_of(type(study)) if sections is None or name in sections]
    changed = walk.fields(fields_of(type(study)), study, [name for name in names if name != "space"], ())
    record_drops(study, [place for place in walk.dropped if place not in removed])
    return study.model_copy(update=changed) if changed else study


def renamed_path(study: "Study", path: str, renaming: Renaming) -> str:
    """A path with the grammars, sentences and so on in it rewritten."""
    return _Walk(study, renaming).path(path)


def renamed_value(study: "Study", path: str, value: Any, renaming: Renaming) -> Any:
    """A value meant for the setting at a path, with its references rewritten."""
    return _Walk(study, renaming).value_for(path, value, ())


class _Walk:
    """Values may be checked sections, or tables as typed for an event or a sweep, and stay as they are."""

    def __init__(self, study: "Study", renaming: Renaming) -> None:
        self.study, self.renaming = study, renaming
        self.dropped: list[Place] = []

    def value(self, declaration: Declaration, value: Any, place: Place) -> Any:
        if not declaration.refers or value is None:
            return value
        if (refers := declaration.trait(Refers)) and type(value) in (str, int):
            is_number = declaration.form == "number" and type(value) is int
            return value if is_number else self._reference(refers, str(value))
        if declaration.has(Flag.MIX):
            return self._mix(declaration, value, place)
        if declaration.form == "section" and isinstance(value, Section | Mapping):
            return self._section(declaration, value, place)
        if declaration.form == "table" and isinstance(value, Mapping):
            return {key: same[0] for key, same in self._entries(declaration, value, place).items()}
        if declaration.form == "list" and isinstance(value, list | tuple):
            return self._list(declaration, value, place)
        return value

    def value_for(self, path: str, value: Any, place: Place) -> Any:
        setting = declared(self.study, keys_of(path))
        if setting is None:  # whatever uses the path will say what is wrong with it
            return value
        return self.value(setting.declaration, value, place)

    def path(self, path: str) -> str:
        keys = list(keys_of(path))
        for k, level in enumerate(levels_of(self.study, tuple(keys))):
            if level.refers:
                keys[k] = self._reference(level.refers, self._owner(level.refers, level.key))
        return spell(tuple(keys))

    def _owner(self, refers: Refers | None, key: str) -> str:
        return self.renaming.owner(key) if refers and refers.to == "grammar" else key

    def _reference(self, refers: Refers, text: str) -> str:
        renaming, space = self.renaming, self.study.space
        if not refers.checked:
            with suppress(StudyError):
                return self._reference(Refers(refers.to), text)
            return text
        if refers.to == "path":
            return self.path(text)
        if refers.to == "speakers":
            speakers = space.speakers(text)
            if renaming.splits_grammars:
                return renaming.condition(speakers)
            if space.is_grammar(speakers) and renaming.speaker:
                return renaming.speaker(speakers)
            return renaming.grammar(speakers) if space.is_grammar(speakers) else renaming.condition(speakers)
        if refers.to == "grammar or rank":
            key = space.key(space.ranked(text)) if text in RANKS else text
            name = renaming.grammar(key)
            return key if name in RANKS else name
        rename: Callable[[str], str] = getattr(renaming, refers.to)
        return rename(text)

    @contextmanager
    def _droppable(self, place: Place) -> Iterator[None]:
        """If what is inside is gone, it is noted as a whole, in place of its parts."""
        noted = len(self.dropped)
        try:
            with at(place[-1]):
                yield
        except Gone:
            self.dropped[noted:] = [place]

    def fields(
        self, declarations: Mapping[str, Declaration], section: Any, names: Collection[str], place: Place
    ) -> dict[str, Any]:
        """The new values of those fields that change."""
        changed = {}
        for name in names:
            declaration, old = declarations[name], part_of(section, name)
            if old is None and declaration.trait(Refers) is not None:
                old = declaration.default  # a typed table leaves out its defaults, which may refer too
            if not declaration.refers or old is None:
                continue
            new = Gone
            with self._droppable((*place, name)):
                new = self._field(declaration, old, section, (*place, name))
            if new is Gone and declaration.required:
                raise Gone
            if new != old:
                changed[name] = declaration.default if new is Gone else new
        return changed

    def _field(self, declaration: Declaration, value: Any, section: Any, place: Place) -> Any:
        path = part_of(section, "path")
        if declaration.has(Flag.VALUE_OF_PATH):
            return self.value_for(path, value, place)
        if declaration.item and declaration.item.has(Flag.VALUE_OF_PATH):
            return self._kept(value, place, lambda each, own: self._tried(path, each, own))
        return self.value(declaration, value, place)

    def _tried(self, path: str, value: Any, place: Place) -> Any:
        """A sweep's values are checked when it runs, so that a study with a faulty one still opens."""
        try:
            return self.value_for(path, value, place)
        except StudyError:
            return value

    def _section(self, declaration: Declaration, section: Any, place: Place) -> Any:
        declarations = declaration.fields(section)
        changed = self.fields(declarations, section, declarations, place)
        if not changed:
            return section
        if isinstance(section, Mapping):
            return {key: value for key, value in {**section, **changed}.items() if value is not None}
        after = section.model_copy(update=changed)
        if not after.still_means(section):
            raise Gone
        return after

    def _entries(self, table: Declaration, entries: Mapping[str, Any], place: Place) -> dict[str, list[Any]]:
        """The values under each new key. A table inside a table goes when it is emptied."""
        assert table.key is not None and table.item is not None
        found: dict[str, list[Any]] = {}
        for key, old in entries.items():
            try:
                own_key = key if table.has(Flag.MIX) else self._owner(table.key.trait(Refers), key)
                new_key = self.value(table.key, own_key, place)
            except Gone:
                self.dropped.append((*place, key))
                continue
            if new_key in found and not self.renaming.is_edit:
                raise StudyError(f"{quoted(key)} is given twice, in two spellings")
            if not table.item.refers or type(old) is float:  # there may be a million weights
                found.setdefault(new_key, []).append(old)
                continue
            with self._droppable((*place, key)):
                new = self.value(table.item, old, (*place, key))
                if new != {} or table.item.form != "table":
                    found.setdefault(new_key, []).append(new)
        return found

    def _mix(self, declaration: Declaration, mix: Any, place: Place) -> Any:
        if isinstance(mix, str):
            return self.renaming.grammar(mix)
        if not isinstance(mix, Mapping) or not all(type(amount) in (int, float) for amount in mix.values()):
            return mix
        amounts = {key: math.fsum(same) for key, same in self._entries(declaration, mix, place).items()}
        if any(mix.values()) and not any(amounts.values()):
            raise Gone
        return amounts

    def _list(self, declaration: Declaration, items: Any, place: Place) -> tuple[Any, ...]:
        item = declaration.item
        assert item is not None
        kept = self._kept(items, place, lambda each, own: self.value(item, each, own))
        if item.form == "text":
            kept = tuple(dict.fromkeys(kept))
        if declaration.has(Flag.PAIR) and len(kept) != 2:
            raise Gone if self.renaming.is_edit else StudyError("must be two different grammars")
        return kept

    def _kept(self, items: Any, place: Place, rewrite: Callable[[Any, Place], Any]) -> tuple[Any, ...]:
        kept = []
        for position, item in enumerate(items):
            with self._droppable((*place, position)):
                kept.append(rewrite(item, (*place, position)))
        return tuple(kept)
