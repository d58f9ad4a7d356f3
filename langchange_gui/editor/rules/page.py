"""The page itself: the text beside its sentences, above the derivation of the one that is chosen."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabWidget, QWidget

from langchange_gui.editor.rules.derivations import DerivationPane
from langchange_gui.editor.rules.draft import Draft
from langchange_gui.editor.rules.notation import NOTATION
from langchange_gui.editor.rules.proposal import Proposal
from langchange_gui.editor.rules.sentences import SentenceList
from langchange_gui.editor.rules.text import DOUBT, RulesText
from langchange_gui.reports.words import counted
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Banner, button, column, holding, label, row, sentence
from langchange_gui.widgets.prose import Prose
from langchange_gui.widgets.typed import HoldsText, Refusal, reveal
from model import StudyError
from model.space import Space, rules
from model.space.syntax import TextError
from model.study import edits

_INVITATION = """\
This study's sentences are a table. They could be generated instead, from phrase rules, \
word-order switches and movement, and then each would have a tree.

The table stays until you apply the rules, and Undo brings it back."""


class RulesPage(QWidget, HoldsText):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._document = workspace.document
        self.draft = Draft(workspace, self)
        self.text = RulesText()
        self.sentences = SentenceList()
        self.search = self.sentences.search
        self.derivation = DerivationPane(workspace.runner)
        self.notice = Banner()
        self.status = label(muted=True)
        self.status.setMinimumWidth(1)
        self.discard = button(
            "Discard", self.draft.discard, "Go back to what the study uses. Undo brings the text back"
        )
        self.to_table = button(
            "Turn into a table",
            self._turn_into_table,
            "Keep the sentences, to edit by hand, and drop the rules",
        )
        self.own_start = button("Write rules for these parameters", self._begin_with_own)
        self.example_start = button("Start from Gibson && Wexler's rules", self._begin_with_example)

        self._pages = QStackedWidget()
        self._pages.addWidget(self._invitation())
        self._pages.addWidget(self._workbench())
        self.setLayout(column(self._pages, margin=4))

        apply = QShortcut(QKeySequence("Ctrl+Return"), self.text, self.draft.apply)
        apply.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.text.typed.connect(self.draft.type)
        self.draft.replaced.connect(self._show_text)
        self.draft.changed.connect(self._refresh)
        self.sentences.chosen.connect(self._explain)
        self.derivation.closed.connect(self.sentences.choose_none)
        self.derivation.fired_changed.connect(self._mark)
        self.derivation.line_wanted.connect(self.text.scroll_to)
        self._document.opened.connect(self._forget)
        self._show_text()

    def _invitation(self) -> QWidget:
        words = label(_INVITATION, wrap=True)
        words.setFixedWidth(480)
        buttons = row(None, self.own_start, self.example_start, None)
        return holding(column(None, row(None, words, None), buttons, None, None, spacing=14))

    def _workbench(self) -> QWidget:
        reference = Prose()
        reference.show_markdown(NOTATION)
        self.side = QTabWidget(documentMode=True)
        self.side.addTab(self.sentences, "What they generate")
        self.side.addTab(reference, "Notation")
        foot = row(self.status, self.discard, self.to_table)
        foot.setStretch(0, 1)
        writing = column(self.text, self.notice, foot)
        writing.setStretch(0, 1)

        above = QSplitter(childrenCollapsible=False)
        above.addWidget(holding(writing))
        above.addWidget(self.side)
        above.setSizes([570, 360])
        whole = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        whole.addWidget(above)
        whole.addWidget(self.derivation)
        whole.setSizes([310, 250])
        self.derivation.hide()
        return whole

    def find_sentence(self) -> None:
        self.side.setCurrentWidget(self.sentences)
        self.search.setFocus()
        self.search.selectAll()

    # The door

    def take_in(self) -> None:
        self.draft.take_in()

    def refusals(self) -> list[Refusal]:
        if not self.draft.is_pending:
            return []
        fault, proposal = self.draft.fault, self.draft.proposal
        lines = self.draft.text.split("\n")
        if isinstance(fault, TextError):
            typed = lines[min(fault.line, len(lines)) - 1].strip()
            cause = f"{fault.fault}; nothing typed since the last valid rules is in use"
            return [Refusal(f"Rules, line {fault.line}", typed, cause, self._go_to_fault, is_saved=True)]
        cause = str(fault) if fault else "their sentences are not yet generated"
        if proposal:
            cause = f"not yet applied{_because(proposal)}"
        in_study = set(self._document.study.space.rules.split("\n"))
        typed = next((line for line in lines if line not in in_study), lines[0])
        return [Refusal("Rules", typed.strip(), cause, self._go_to_fault, is_saved=True)]

    def _go_to_fault(self) -> None:
        reveal(self.text)
        if isinstance(fault := self.draft.fault, TextError):
            self.text.go_to(fault.line, fault.column)

    # Commands

    def _begin_with_own(self) -> None:
        self._begin(rules.outline(self._document.study.space))

    def _begin_with_example(self) -> None:
        self._begin(rules.gibson_wexler())

    def _begin(self, text: str) -> None:
        self.draft.begin(text)
        self.text.setFocus()

    def _turn_into_table(self) -> None:
        self._document.finish_typing()
        self._document.edit("Turn the rules into a table", edits.as_table)

    # Showing

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _forget(self) -> None:
        self.sentences.show_space(None)
        self.sentences.choose_none()
        self.search.clear()
        self.text.go_to(1)

    def _show_text(self) -> None:
        self.text.show_text(self.draft.text)
        self._pages.setCurrentIndex(self.draft.is_open)
        self.setFocusProxy(self.text if self.draft.is_open else self.own_start)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        draft = self.draft
        if not draft.is_open:
            self.sentences.show_space(None)
            return
        if draft.job.state == "idle":
            draft.wake()
        if proposal := draft.proposal:
            self.text.highlighter.learn_names(proposal.rules)
        if space := self._space():
            self.sentences.show_space(space)
        elif self.sentences.space is None and self._document.study.space.rules:
            self.sentences.show_space(self._document.study.space)  # it was opened with a fault in its text
        self.discard.setVisible(draft.is_pending and not (draft.is_typing and self.discard.isHidden()))
        self.to_table.setVisible(bool(self._document.study.space.rules))
        self.to_table.setEnabled(self.discard.isHidden())
        self.status.setText(self._status())
        self._notify()
        self._explain()
        self._mark()

    def _space(self) -> Space | None:
        """That of the text, once it is known."""
        proposal = self.draft.proposal
        if proposal is None:
            return None
        return proposal.study.space if self.draft.is_pending else self._document.study.space

    def _status(self) -> str:
        draft = self.draft
        if draft.job.state == "cancelled":
            return "Stopped. Ctrl+Enter goes on."
        if draft.fault:
            return (
                "Kept as unfinished. The last valid rules are in use."
                if self._document.study.space.rules
                else ""
            )
        if draft.proposal is None:
            return "Generating…"
        proposal = draft.proposal
        state = "Not yet in use" if draft.is_pending else "In use"
        counts = [counted(proposal.study.space.size, "grammar")]
        if proposal.new:
            counts.append(counted(proposal.new, "new sentence"))
        if proposal.gone:
            counts.append(f"{counted(proposal.gone, 'sentence')} gone")
        return f"{state}: {', '.join(counts)}."

    def _notify(self) -> None:
        """Say what stands in the way. A fault in a line that is still being typed waits for a pause."""
        draft = self.draft
        fault, proposal = draft.fault, draft.proposal
        if fault and (not draft.is_typing or self.text.fault):
            self.notice.say(sentence(str(fault)), "danger", ("Go there", self._go_to_fault))
        elif proposal is None:
            return
        elif draft.is_waiting:
            text = sentence(f"these rules wait to be applied{_because(proposal)}")
            self.notice.say(text, DOUBT, ("Apply…", draft.apply))
        elif proposal.rules.doubts and not draft.is_typing:
            self.notice.say(sentence(str(proposal.rules.doubts[0])), DOUBT)
        else:
            self.notice.say("")

    def _mark(self) -> None:
        draft = self.draft
        fault: StudyError | None = draft.fault
        if draft.is_typing and not self.text.fault:
            fault = None
        proposal: Proposal | None = draft.proposal
        doubts = proposal.rules.doubts if proposal and not draft.is_typing else ()
        is_current = proposal and self.derivation.isVisible() and self.derivation.job.current
        self.text.mark(
            fault if isinstance(fault, TextError) else None,
            doubts,
            self.derivation.fired if is_current else (),
        )

    def _explain(self) -> None:
        sentences = self.sentences
        if sentences.sentence and self.derivation.isHidden():
            QTimer.singleShot(0, self, self._keep_sentence_in_view)
        self.derivation.setVisible(bool(sentences.sentence))
        self.derivation.show_sentence(sentences.space, sentences.sentence, sentences.grammar)

    def _keep_sentence_in_view(self) -> None:
        self.sentences.sheet.scrollTo(self.sentences.sheet.currentIndex())


def _because(proposal: Proposal) -> str:
    losses = proposal.losses
    few = "; ".join(losses[:3]) + (f"; and {len(losses) - 3:,} more" if losses[3:] else "")
    return few and f", because this would be lost: {few}"
