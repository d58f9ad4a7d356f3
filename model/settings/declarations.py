"""A section's fields as a tree of declarations, read once from their types and traits."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from model.settings.ranges import Range
from model.settings.section import Section, frozen
from model.settings.traits import Flag, Labels, Refers, Role, Sections

T = TypeVar("T")
Form = Literal["number", "switch", "choice", "text", "section", "table", "list", "other"]


@dataclass(frozen=True, eq=False)
class Declaration:
    """What one field, or one entry of a table or list, admits and says about itself."""

    form: Form
    traits: tuple[object, ...] = ()
    options: tuple[str, ...] = ()  # of a choice
    classes: Mapping[str, type[Section]] = field(default_factory=dict)  # of a section, by `kind`
    key: "Declaration | None" = None  # of a table
    item: "Declaration | None" = None  # of a table or list
    info: FieldInfo | None = None  # None for an entry

    def trait(self, kind: type[T]) -> T | None:
        """The last that is given, so that a field can override its type's."""
        return next((trait for trait in reversed(self.traits) if isinstance(trait, kind)), None)

    def has(self, flag: Flag) -> bool:
        return any(trait is flag for trait in self.traits)

    @property
    def range(self) -> Range | None:
        return self.trait(Range)

    @property
    def labels(self) -> tuple[str, ...]:
        """What to call each option of a choice."""
        given = self.trait(Labels)
        return given.texts if given else self.options

    @property
    def required(self) -> bool:
        return self.info is not None and self.info.is_required()

    @cached_property
    def default(self) -> Any:
        if self.info is None or self.required:
            return None
        return frozen(self.info.get_default(call_default_factory=True))

    def fields(self, value: Any) -> Mapping[str, "Declaration"]:
        """Those of a section that holds this value, which may be a table not yet checked."""
        if isinstance(value, Section):
            return fields_of(type(value))
        kind = value.get("kind") if isinstance(value, Mapping) else None
        for name, section in self.classes.items():
            if name == kind:
                return fields_of(section)
        return fields_of(next(iter(self.classes.values()))) if self.classes else {}

    def parts(self) -> Iterator["Declaration"]:
        """Everything declared directly inside it, in any kind of section that it can be."""
        yield from filter(None, (self.key, self.item))
        for section in self.classes.values():
            yield from fields_of(section).values()

    @cached_property
    def refers(self) -> bool:
        """Whether anything in it can name a part of the study."""
        if self.trait(Refers) or self.has(Flag.VALUE_OF_PATH):
            return True
        return any(part.refers for part in self.parts())

    @cached_property
    def inner_roles(self) -> frozenset[Role]:
        """Those that anything in it declares."""
        own = [role for part in self.parts() if (role := part.trait(Role))]
        return frozenset(own).union(*(part.inner_roles for part in self.parts()))


@cache
def fields_of(section: type[Section]) -> Mapping[str, Declaration]:
    """The declarations of a section's fields, by name and in order."""
    return {
        name: replace(_declared(info.annotation, info.metadata), info=info)
        for name, info in section.model_fields.items()
    }


def _declared(annotation: Any, given: Iterable[object] = ()) -> Declaration:
    traits, origin, arguments = tuple(given), get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _declared(arguments[0], (*arguments[1:], *traits))
    for trait in traits:
        if isinstance(trait, Range):
            return Declaration("number", traits)
        if isinstance(trait, Sections):
            return Declaration("section", traits, classes=trait.by_kind)
    if origin in (Union, UnionType):
        options = [option for option in arguments if option is not NoneType]
        return _declared(options[0], traits) if len(options) == 1 else Declaration("other", traits)
    if origin is Literal:
        return Declaration("choice", traits, options=arguments)
    if origin in (Mapping, dict):
        return Declaration("table", traits, key=_declared(arguments[0]), item=_declared(arguments[1]))
    if origin is tuple:
        return Declaration("list", traits, item=_declared(arguments[0]))
    if isinstance(annotation, type) and issubclass(annotation, Section):
        return Declaration("section", traits, classes={"": annotation})
    forms: dict[Any, Form] = {bool: "switch", str: "text"}
    return Declaration(forms.get(annotation, "other"), traits)
