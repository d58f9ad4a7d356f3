"""The weights of one grammar's sentences, or of everybody's, beside what children hear."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from langchange_gui.charts.palette import grammar_colours
from langchange_gui.panels.weights import Weights
from langchange_gui.reports.words import counted, titles
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import numbers
from langchange_gui.widgets.bars import BarList
from langchange_gui.widgets.basics import Picker, column, label, row, small_button, tip
from langchange_gui.widgets.fitting import fitted
from model import Run, Study, observables, with_setting
from model.arrays import Floats, Ints
from model.settings import Range
from model.space import Space, formulas
from model.study import edits
from model.study.paths import title_of

_LISTED = 50  # formulas that are named before they are reset


def _heard(run: Run, generation: int) -> tuple[tuple[str, ...], Floats]:
    frequencies = observables.sentences_during(run, slice(generation, generation + 1), heard=True)
    return run.study.space.texts, frequencies[0]


def _leader(study: Study) -> str | None:
    start = study.population.start
    return max(start, key=start.__getitem__) if start else None


def _language(space: Space, grammar: int) -> tuple[Space, int, Ints]:
    return space, grammar, space.languages.of(grammar)


class SentenceWeights(Weights):
    def __init__(self, workspace: Workspace) -> None:
        headings = ("Sentence", "Own weight", "Child hears")
        super().__init__(workspace, BarList("Weights of sentences", headings, 6))
        self.speakers = Picker("Whose weights", characters=8)
        self.speakers.picked.connect(self._choose)
        self.generation = numbers.Slider("Generation whose speech the child hears", Range(0, 1, whole=True))
        self.generation.moved.connect(self._listen)
        self._generation_label = label()
        self._generation_label.setMinimumWidth(
            self.fontMetrics().horizontalAdvance("Heard in generation 000")
        )
        self._even = small_button("Reset", self._reset, "Give each of these sentences a weight of 1")
        self._chosen: str | None = None  # a grammar's key; None is all speakers
        self._is_picked = False  # by the user; until then, the list follows the start
        self._leader: str | None = None  # the key of the grammar that leads at the start
        self.other_layer = small_button("", self._show_other_layer)
        self.other_layer.setAutoRaise(True)
        self._other: str | None = None  # whose weights that button shows
        self._named: object = None
        self._options: Sequence[str] = ()
        self._rows: Ints = np.zeros(0, int)
        self._shown: object = None
        self._at = (-1, -1)  # the generation that the slider shows, and its last
        self._picked_out: tuple[object, Ints, Floats] | None = None  # what is heard, some rows, and theirs
        self._heard, self._language = Job(workspace.runner, self), Job(workspace.runner, self)
        self._language.changed.connect(self._follow)
        for signal in (workspace.run.changed, self._heard.changed, workspace.cursor.moved):
            signal.connect(self._follow_outcome)
        workspace.document.opened.connect(self._start_again)
        heading = row(label("Speakers of"), self.speakers, self._even)
        heading.setStretch(1, 1)
        listening = row(self._generation_label, self.generation)
        self.setLayout(column(heading, listening, self.list, self.other_layer, self.reason, self.problem))
        self._start_again()

    def _is_watched(self) -> bool:
        """If it is not, its panel refreshes it in time."""
        is_opening = self.workspace.run.state == "idle"  # and whose weights to show is not yet chosen
        return self.isVisible() and not is_opening

    def _follow(self) -> None:
        if self._is_watched():
            self.refresh()

    def _follow_outcome(self) -> None:
        if self._is_watched() and self._rows_fit(self.workspace.study.space):
            self._listen_to_run()
            if (outcome := self._outcome()) is not self.list.bars.outcome:
                self.list.show_bars(replace(self.list.bars, outcome=outcome))

    def _start_again(self) -> None:
        """With the leading grammar, unless that would hide the only weights that the study has."""
        study = self.workspace.study
        self._is_picked = False
        self._chosen = self._leader = _leader(study)
        if self._leader not in study.input.weights and any(
            each.weight != 1 for each in study.space.sentences
        ):
            self._chosen = None

    def _follow_start(self) -> None:
        """Show whichever grammar has come to lead, unless the user has picked what to show."""
        study = self.workspace.study
        leader, before = _leader(study), self._leader
        self._leader = leader
        if leader != before and self._chosen == before and not self._is_picked:
            self._chosen = leader
        if self._chosen and not study.space.is_grammar(self._chosen):
            self._chosen = None

    def _choose(self, position: int) -> None:
        self._show_layer(self.workspace.study.space.key(position - 1) if position else None)

    def _show_other_layer(self) -> None:
        self._show_layer(self._other)

    def _show_layer(self, key: str | None) -> None:
        self._chosen, self._is_picked = key, key is None or key != self._leader
        self.refresh()

    def show_sentence(self, text: str) -> None:
        """Go to the weight that a sentence has in any grammar."""
        self._show_layer(None)
        self.list.go_to(self.workspace.study.space.texts.index(text))

    def _listen(self, generation: float) -> None:
        self.workspace.cursor.stop_at(int(generation))

    def weighted(self, study: Study, row: int, weight: formulas.Weight) -> Study:
        s = int(self._rows[row])
        if self._chosen is None:
            return edits.change_sentences(study, {s: study.space.sentences[s]._replace(weight=weight)})
        return with_setting(study, self.keys(study.space.texts[s]), None if weight == 1 else weight)

    def keys(self, name: str) -> tuple[str, ...]:
        if self._chosen is None:
            return ("space", "sentences", name, "weight")
        return ("input", "weights", self._chosen, name)

    def _reset(self) -> None:
        def even(study: Study) -> Study:
            if self._chosen is not None:
                return with_setting(study, ("input", "weights", self._chosen), None)
            sentences = enumerate(study.space.sentences)
            return edits.change_sentences(
                study, {s: old._replace(weight=1.0) for s, old in sentences if old.weight != 1}
            )

        study, bars = self.workspace.study, self.list.bars
        written = [text for row, text in enumerate(bars.labels) if bars.formula(row)]
        replaced = [title_of(study, self.keys(text)) for text in written[:_LISTED]]
        self.workspace.document.edit("Reset the weights", even, replaced=replaced)

    def refresh(self) -> None:
        study = self.workspace.study
        space = study.space
        self._follow_start()
        grammar = -1 if self._chosen is None else space.grammar(self._chosen)
        if self._named != (named := (space.grammars, space.names, space.glosses)):
            self._named, self._options = named, ["any grammar", *titles(space)]
        self.speakers.offer(self._options, grammar + 1)
        if grammar >= 0:
            self._language.request((space, grammar), lambda: _language(space, grammar))
        self._listen_to_run()

        ready = grammar < 0 or (self._language.current and self._language.result[:2] == (space, grammar))
        showing = (space, study.input.weights, study.rates, grammar, self.list.dragging)
        if ready and showing != self._shown:
            self._shown = showing
            self._show_weights(study, grammar)
        self.list.setEnabled(ready or self.list.bars.labels == () or self._rows_fit(space))
        bars = replace(self.list.bars, outcome=self._outcome())
        if self._rows_fit(space):
            self.show_bars(bars)
        else:  # the rows of an earlier space, of which this study knows nothing
            self.list.show_bars(replace(bars, overridden=lambda row: None))

    def _is_audible(self) -> bool:
        """Whether the run has reached the generation at the cursor."""
        job = self.workspace.run
        return job.current and self.workspace.cursor.generation < len(job.result.shares)

    def _listen_to_run(self) -> None:
        run, cursor = self.workspace.run.result, self.workspace.cursor
        generation = cursor.generation
        if self._is_audible():
            self._heard.request((run.study, generation), lambda: _heard(run, generation))
        if (generation, cursor.last) != self._at:
            self._at = generation, cursor.last
            self.generation.limits = Range(0, cursor.last, whole=True)
            self.generation.show_number(generation)
            self._generation_label.setText(f"Heard in generation {generation:,}")

    def _outcome(self) -> Floats | None:
        """How often the child hears each row's sentence. The last answer stays until the next comes."""
        space, heard = self.workspace.study.space, self._heard.result
        is_coming = self._is_audible() or self.workspace.run.state == "running"
        if heard is None or not is_coming or heard[0] != space.texts or not self._rows_fit(space):
            return None
        if (
            self._picked_out is None
            or self._picked_out[0] is not heard
            or self._picked_out[1] is not self._rows
        ):
            self._picked_out = heard, self._rows, heard[1][self._rows]
        return self._picked_out[2]

    def _rows_fit(self, space: Space) -> bool:
        """Whether the rows on show still stand for the same sentences."""
        return isinstance(self._shown, tuple) and self._shown[0].texts == space.texts

    def _show_weights(self, study: Study, grammar: int) -> None:
        space = study.space
        if grammar < 0:
            self._rows, labels = np.arange(len(space.texts)), space.texts
            weights = [sentence.weight for sentence in space.sentences]
        else:
            self._rows, own = self._language.result[2], study.input.weights.get(space.key(grammar), {})
            labels = tuple(space.texts[s] for s in self._rows.tolist())
            weights = [own.get(text, 1.0) for text in labels]
        colour = "accent" if grammar < 0 else grammar_colours(space, [grammar])[grammar]
        self.list.show_bars(replace(self.bars_of(labels, weights), colour=lambda _: colour))
        self._even.setEnabled(any(weight != 1 for weight in weights))
        self._mention_other_layer(study, grammar)

    def _mention_other_layer(self, study: Study, grammar: int) -> None:
        """Weights that the list does not show must not seem lost."""
        space = study.space
        owners = [key for key in study.input.weights if key != self._chosen]
        shared = 0 if grammar < 0 else sum(space.sentences[s].weight != 1 for s in self._rows.tolist())
        if shared:
            self._other, text = None, f"Also {counted(shared, 'weight')} under “any grammar”"
        elif owners:
            self._other = owners[0]
            whose = space.label(space.grammar(owners[0])) if len(owners) == 1 else f"{len(owners):,} grammars"
            text = f"Also weights under {fitted(whose, self.fontMetrics(), 140)}"
        else:
            text = ""
        self.other_layer.setText(f"{text} ›".replace("&", "&&"))
        self.other_layer.setToolTip(
            tip("Show them. A grammar's own weight multiplies that under “any grammar”.")
        )
        self.other_layer.setAccessibleName(text)
        self.other_layer.setVisible(bool(text))
