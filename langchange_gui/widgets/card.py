"""The grammar card: a pop-up that says what one grammar is, and leads to its neighbours."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QPoint, Qt, QUrl
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QMenu, QTextBrowser, QWidget

from langchange_gui.reports.card import Card, card
from langchange_gui.reports.words import counted
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import column
from langchange_gui.widgets.settings import add_command
from model.space import Space

_LISTED = 3  # equivalents or supersets
_BACK = "back"


def show_card(workspace: Workspace, grammar: int, at: QPoint) -> None:
    """Open the card of the grammar at this position, beside a point on the screen."""
    if grammar >= workspace.study.space.size:
        return
    window = workspace.parent()
    assert isinstance(window, QWidget)
    popup = window.findChild(GrammarCard) or GrammarCard(workspace, window)
    popup.open_at(grammar, at)


def offer_cards(workspace: Workspace, grammars: Sequence[int], at: QPoint) -> None:
    """The same for a place that may stand for several grammars, as a cell does for its row and column."""
    if len(grammars) == 1:
        show_card(workspace, grammars[0], at)
        return
    window = workspace.parent()
    assert isinstance(window, QWidget)
    menu = QMenu(window)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for g in grammars:
        add_command(menu, workspace.study.space.title(g), partial(show_card, workspace, g, at))
    menu.popup(at)


class GrammarCard(QFrame):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAccessibleName("Grammar card")
        self.setFrameShape(QFrame.Shape.Box)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # the click that closes it does no more
        self._workspace = workspace
        self._trail: list[int] = []  # the grammars visited, ending in the one on show
        self._at = QPoint()
        self.job = Job(workspace.runner, self, cancellable=False)
        self.job.changed.connect(self._show)
        self.page = QTextBrowser(openLinks=False)
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.document().setDocumentMargin(12)
        self.page.anchorClicked.connect(self._follow)
        self.page.installEventFilter(self)
        self.setLayout(column(self.page))
        workspace.document.changed.connect(self.hide)

    def open_at(self, grammar: int, at: QPoint) -> None:
        self._trail, self._at = [grammar], at
        self._request()
        self._show()
        self.show()
        self.page.setFocus()

    def _request(self) -> None:
        space, grammar = self._workspace.study.space, self._trail[-1]
        self.job.request((space, grammar), lambda: card(space, grammar))

    def _follow(self, link: QUrl) -> None:
        if link.toString() != _BACK:
            self._trail.append(int(link.toString()))
        elif len(self._trail) > 1:
            self._trail.pop()
        self._request()

    def _show(self) -> None:
        if not self._trail or (self.isVisible() and self.job.state == "running"):
            return
        space = self._workspace.study.space
        text = f"<p style='font-size: large'><b>{escape(space.title(self._trail[-1]))}</b></p>"
        if self.job.current:
            text += _body(space, self.job.result)
        elif self.job.error:
            text += f"<p>{escape(str(self.job.error))}</p>"
        if len(self._trail) > 1:
            text += f"<p><a href='{_BACK}'>Back to {escape(space.label(self._trail[-2]))}</a></p>"
        self.page.document().setDefaultStyleSheet(
            f".muted {{ color: {theme.palette().muted} }} a {{ text-decoration: none }}"
            "p { margin-top: 8px; margin-bottom: 2px } td { padding-right: 10px }"
        )
        self.page.setHtml(text)
        self._place()

    def _place(self) -> None:
        """As large as its text, and inside the window."""
        window = self.parentWidget()
        assert window is not None
        room = window.geometry().adjusted(8, 8, -8, -8)
        widest = min(self.fontMetrics().horizontalAdvance("0") * 56, room.width())
        document = self.page.document().clone()
        document.setTextWidth(widest)
        width = min(round(document.idealWidth()) + 24, widest)
        document.setTextWidth(width - 2 * self.frameWidth())
        height = min(round(document.size().height()) + 2 * self.frameWidth() + 4, room.height())
        x = max(room.left(), min(self._at.x() + 8, room.right() - width))
        y = max(room.top(), min(self._at.y() + 8, room.bottom() - height))
        self.setGeometry(x, y, width, height)

    def hideEvent(self, event: QHideEvent) -> None:
        self._trail = []

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Backspace:
            self._follow(QUrl(_BACK))
            return True
        return False


def _body(space: Space, shown: Card) -> str:
    parts = [
        _table(
            [
                [_whole(escape(each.label)), escape(each.gloss), _muted(each.digits * bool(shown.bits))]
                for each in shown.values
            ]
        )
    ]
    if shown.bits:
        parts.append(f"<p>{_muted(f'In the digits of masks: {shown.bits}')}</p>")
    if shown.size:
        among = ", among them" if shown.size > len(shown.examples) else ""
        parts.append(f"<p><b>{counted(shown.size, 'sentence')}</b>{among}</p>")
        parts.append(
            _table([[escape(text), f"<i>{escape(example)}</i>"] for text, example in shown.examples])
        )
    else:
        parts.append("<p><b>Silent:</b> it has no sentences.</p>")
    if shown.equivalents and shown.size:
        parts.append(f"<p><b>Equivalent</b> to {_links(space, shown.equivalents)}.</p>")
    if shown.supersets:
        parts.append(f"<p><b>A subset</b> of {_links(space, shown.supersets)}.</p>")
    if shown.neighbours:
        rows = [["<b>Neighbours</b>", "", _muted("sentences gained"), _muted("lost")]]
        for each in shown.neighbours:
            link = _link(each.grammar, each.title)
            rows.append([link, _whole(escape(each.change)), f"{each.gained:,}", f"{each.lost:,}"])
        parts.append(_table(rows, numbers=2))
    if shown.more_neighbours:
        parts.append(f"<p>{_muted(f'and {shown.more_neighbours:,} that differ more')}</p>")
    return "".join(parts)


def _table(rows: Sequence[Sequence[str]], numbers: int = 0) -> str:
    """Of cells that are already HTML. The last few columns may be of `numbers`."""
    lines = []
    for cells in rows:
        sides = ["left"] * (len(cells) - numbers) + ["right"] * numbers
        lines.append(
            "".join(f"<td align={side}>{cell}</td>" for side, cell in zip(sides, cells, strict=True))
        )
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return (
        f"<table cellspacing=0 style='margin-top: {8 if numbers else 2}px; margin-bottom: 4px'>{body}</table>"
        if rows
        else ""
    )


def _muted(text: str) -> str:
    return f"<span class=muted>{escape(text)}</span>"


def _whole(text: str) -> str:
    return f"<nobr>{text}</nobr>"


def _link(grammar: int, text: str) -> str:
    return f"<a href='{grammar}'>{escape(text)}</a>"


def _links(space: Space, grammars: Sequence[int]) -> str:
    text = ", ".join(_link(g, space.label(g)) for g in grammars[:_LISTED])
    return text + (f" and {len(grammars) - _LISTED:,} more" if len(grammars) > _LISTED else "")
