"""The views of how a language is learned."""

from langchange_gui import reports
from langchange_gui.catalogue.record import Need, ViewRecord
from model import Study
from model.learners import Memoryless
from model.settings.traits import Role

_HEARD = ("hears", "target", "generation", "community", "teacher", "history")
_SUCCESS = ("success", "equivalents")
_SIMULATION = ("children", "cutoff", "threshold", "rivals")


def _options(*names: str) -> list[str]:
    return [f"view.learner.{name}" for name in names]


def _learning(study: Study) -> Study:
    return study.part("view.learner.target", without=[Role.LENGTH])


def _needs_a_chain(study: Study) -> Need | None:
    if isinstance(study.learner, Memoryless):
        return None
    message = "This needs a triggering learner, who holds one grammar at a time and remembers nothing else."
    if study.learner.holds_one_grammar:
        return Need(f"{message} This learner counts what it hears.", "Watch a child count", view="life")
    message += " This learner weighs all grammars at once, and what moves it is their advantages."
    return Need(message, "Show the advantages", view="advantages")


RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="life",
        title="One child's life",
        workspace="child",
        about="What does one child do with each sentence that it hears?",
        manual="child.md#one-childs-life",
        report=lambda study: reports.life.life(study),
        widget="child.life.LifeView",
        options=_options(*_HEARD, "child", "ends_in", "cutoff"),
        learning=_learning,
    ),
    ViewRecord(
        name="graph",
        title="Chain",
        workspace="child",
        about="From each grammar, where can one sentence take a child?",
        manual="child.md#chain",
        report=lambda study: reports.chain.graph(study),
        widget="child.chain.ChainView",
        options=_options(*_HEARD),
        learning=_learning,
        needs=_needs_a_chain,
    ),
    ViewRecord(
        name="matrix",
        title="As a heat map",
        workspace="child",
        about="The chance of each move, from row to column.",
        manual="child.md#chain",
        report=lambda study: reports.chain.matrix(study),
        widget="child.chain.MatrixView",
        options=_options(*_HEARD),
        learning=_learning,
        part_of="graph",
        needs=_needs_a_chain,
    ),
    ViewRecord(
        name="curves",
        title="Learning curves",
        workspace="child",
        about="How many sentences does a child need?",
        manual="child.md#learning-curves",
        report=lambda study: reports.learning_curves.curves(study),
        widget="child.curves.CurvesView",
        options=_options(*_HEARD, *_SUCCESS, "confidence"),
        learning=_learning,
        needs=_needs_a_chain,
    ),
    ViewRecord(
        name="flow",
        title="Why a parameter moves",
        workspace="child",
        about="Which sentences move a child to a value, and which away?",
        manual="child.md#why-a-parameter-moves",
        report=lambda study: reports.parameter_moves.flow(study),
        widget="child.flow.FlowView",
        options=_options(*_HEARD, "parameter"),
        learning=_learning,
        needs=_needs_a_chain,
    ),
    ViewRecord(
        name="learnability",
        title="Learnability",
        workspace="child",
        about="Can each language be learned, from every first guess?",
        manual="child.md#learnability",
        report=lambda study: reports.learnability.as_in_the_view(study),
        widget="child.learnability.LearnabilityView",
        options=_options("target", *_SUCCESS, "measure"),
        learning=_learning,
        needs=_needs_a_chain,
    ),
    ViewRecord(
        name="children",
        title="Many children",
        workspace="child",
        about="How much do children differ as they learn?",
        manual="child.md#many-children",
        report=lambda study: reports.children.children(study),
        widget="child.children.ChildrenView",
        options=_options(*_HEARD, *_SUCCESS, *_SIMULATION, "frequencies"),
        learning=_learning,
    ),
    ViewRecord(
        name="rivals",
        title="Learners compared",
        workspace="child",
        about="Which learning algorithm succeeds, and how soon?",
        manual="child.md#learners-compared",
        report=lambda study: reports.children.compared(study),
        widget="child.children.RivalsView",
        options=_options(*_HEARD, *_SUCCESS, *_SIMULATION),
        learning=_learning,
    ),
]
