"""Where the evidence for each kind of clause is to be seen."""

from collections.abc import Sequence

from langchange_gui.reports.report import Link
from model import Study, with_setting
from model.errors import spell
from model.learners import Memoryless
from model.study.changes import Change
from model.study.paths import keys_of
from model.study.phases import in_force
from model.study.scenarios.keeping import numbered
from model.study.view import CURSOR

_ALL_GRAMMARS = (
    ("view.trajectory.by", "grammar"),
    ("view.trajectory.community", None),
    ("view.trajectory.hidden", ()),
)
_EVERYONE = (("view.generation.community", None), ("view.generation.history", None))
ENDS = Link("ends")


def trajectory(generation: int) -> Link:
    """The whole population's shares, at a generation."""
    return Link("trajectory", (*_ALL_GRAMMARS, (CURSOR, generation)))


def values(generation: int) -> Link:
    """The shares of the parameters' values, at a generation."""
    return Link("trajectory", (*_ALL_GRAMMARS[1:], ("view.trajectory.by", "parameter"), (CURSOR, generation)))


def counterfactual(name: str, removal: Sequence[Change], grammar: str, generation: int) -> Link:
    """A grammar's share, beside its share in a new scenario with these changes."""
    changes = {spell(keys_of(path)): value for path, value in removal}
    observed = "view.scenarios.observe", {"speakers": grammar}
    return Link("scenarios", ((("scenarios", name), changes), observed, (CURSOR, generation)))


def sparing_scenarios(study: Study, link: Link) -> Link:
    """A link that adds a scenario shows it, and takes another name rather than replace a different one."""
    match link.changes:
        case [(("scenarios", str(wanted)), changes), *options]:
            scenario = with_setting(study, ("scenarios", wanted), changes).scenarios[wanted]
            name = next(name for name in numbered(wanted) if study.scenarios.get(name, scenario) == scenario)
            hidden = [other for other in study.view.scenarios.hidden if other != name]
            shown = ("view.scenarios.hidden", hidden)
            return link._replace(changes=((("scenarios", name), changes), shown, *options))
    return link


def effects(generation: int | None) -> Link:
    """What matters most to the outcome in a generation, or at the end."""
    return Link("effects", (("view.what_if.generation", generation),))


def one_generation(generation: int) -> Link:
    """A generation's adults and their children."""
    return Link("generation", (*_EVERYONE, (CURSOR, generation)))


def mislearning(study: Study, generation: int, into: int | None, hearing: int | None = None) -> Link:
    """What a generation's children acquire, or those `hearing` one grammar, and why they go `into` one."""
    keys = (None if grammar is None else study.space.key(grammar) for grammar in (into, hearing))
    options = zip(("view.generation.into", "view.generation.hears"), keys, strict=True)
    return Link("mislearning", (*_EVERYONE, *options, (CURSOR, generation)))


def endless_lesson(study: Study, grammar: int) -> Link:
    """Where a child who hears only this grammar can end."""
    has_chain = isinstance(in_force(study, 0).learner, Memoryless)
    return Link("graph" if has_chain else "children", _hearing_only(study, grammar, "target"))


def lenient_lesson(study: Study, grammar: int) -> Link:
    """How such a child learns, if a grammar with all the same sentences counts as well."""
    has_chain = isinstance(in_force(study, 0).learner, Memoryless)
    return Link("curves" if has_chain else "children", _hearing_only(study, grammar, "supersets"))


def _hearing_only(study: Study, grammar: int, success: str) -> list[tuple[str, str]]:
    options = {"hears": "target", "target": study.space.key(grammar), "success": success}
    return [(f"view.learner.{name}", value) for name, value in options.items()]


def contrast(study: Study, first: int, second: int) -> Link:
    """Two grammars side by side."""
    key = study.space.key
    return Link("contrast", (("view.compare.first", key(first)), ("view.compare.second", key(second))))


def advantages(study: Study, generation: int, holder: int | None = None, rival: int | None = None) -> Link:
    """How much of what is heard each grammar fails on."""
    keys = (None if grammar is None else study.space.key(grammar) for grammar in (holder, rival))
    options = zip(("view.generation.holder", "view.generation.rival"), keys, strict=True)
    return Link("advantages", (*_EVERYONE, *options, (CURSOR, generation)))


def places(study: Study, grammar: int, generation: int) -> Link:
    """A grammar's share in each community."""
    return Link("spread", (("view.spread", study.space.key(grammar)), (CURSOR, generation)))
