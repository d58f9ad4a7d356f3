"""The views of how a language is learned."""

from typing import TYPE_CHECKING

from langchange_gui import reports
from langchange_gui.catalogue.record import Need, ViewRecord
from model import Study
from model.learners import Memoryless
from model.settings.traits import Role

if TYPE_CHECKING:
    import langchange_gui.reports.chain
    import langchange_gui.reports.children
    import langchange_gui.reports.learnability
    import langchange_gui.reports.learning_curves
    import langchange_gui.reports.life
    import langchange_gui.reports.parameter_moves  # noqa: F401


def _learning(study: Study) -> Study:
    return study.part("view.learner.target", without=[Role.LENGTH])


def _needs_a_chain(study: Study) -> Need | None:
    if isinstance(study.learner, Memoryless):
        return None
    message = "This needs a triggering learner, who holds one grammar at a time and remembers nothing else."
    return Need(message, "Show many children", view="children")


RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="life",
        title="One child's life",
        workspace="child",
        about="What does one child do with each sentence that it hears?",
        manual="child.md",
        report=lambda study: reports.life.life(study, 10**9),
        widget="learner.LearnerTab",
        options=("view.learner",),
        learning=_learning,
        needs=_needs_a_chain,
    ),
    ViewRecord(
        name="graph",
        title="Chain",
        workspace="child",
        about="From each grammar, where can one sentence take a child?",
        manual="child.md",
        report=lambda study: reports.chain.graph(study),
        widget="learner.LearnerTab",
        options=("view.learner",),
        learning=_learning,
        needs=_needs_a_chain,
    ),
    ViewRecord(
        name="matrix",
        title="As a table",
        workspace="child",
        about="The chance of each move, from row to column.",
        manual="child.md",
        report=lambda study: reports.chain.matrix(study),
        widget="learner.LearnerTab",
        options=("view.learner",),
        learning=_learning,
        part_of="graph",
        needs=_needs_a_chain,
    ),
    ViewRecord(
        name="curves",
        title="Learning curves",
        workspace="child",
        about="How many sentences does a child need?",
        manual="child.md",
        report=lambda study: reports.learning_curves.curves(study),
        widget="learner.LearnerTab",
        options=("view.learner",),
        learning=_learning,
        needs=_needs_a_chain,
    ),
    ViewRecord(
        name="flow",
        title="Why a parameter moves",
        workspace="child",
        about="Which sentences move a child to a value, and which away?",
        manual="child.md",
        report=lambda study: reports.parameter_moves.flow(study),
        widget="learner.LearnerTab",
        options=("view.learner",),
        learning=_learning,
        needs=_needs_a_chain,
    ),
    ViewRecord(
        name="learnability",
        title="Learnability",
        workspace="child",
        about="Can each language be learned, from every first guess?",
        manual="child.md",
        report=lambda study: reports.learnability.as_in_the_view(study),
        widget="learner.LearnerTab",
        options=("view.learner",),
        learning=_learning,
        needs=_needs_a_chain,
    ),
    ViewRecord(
        name="children",
        title="Many children",
        workspace="child",
        about="How much do children differ as they learn?",
        manual="child.md",
        report=lambda study: reports.children.children(study),
        widget="learner.LearnerTab",
        options=("view.learner",),
        learning=_learning,
    ),
    ViewRecord(
        name="rivals",
        title="Learners compared",
        workspace="child",
        about="Which learning algorithm succeeds, and how soon?",
        manual="child.md",
        report=lambda study: reports.children.compared(study),
        widget="learner.LearnerTab",
        options=("view.learner",),
        learning=_learning,
    ),
]
