"""The result of compare, and how it is printed and drawn."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from .. import _svg, _text
from .._scenes import Caption, Listing
from .._terminal import printable
from .._words import counted
from . import notebook, words
from .problems import AnyReport, Rows

if TYPE_CHECKING:
    # With a default, a plain `Comparison` is still a complete annotation. Type checkers bundle
    # typing_extensions, so it need not be installed.
    import typing_extensions

    _Report = typing_extensions.TypeVar("_Report", bound=AnyReport, covariant=True, default=Any)
else:
    _Report = TypeVar("_Report", bound=AnyReport, covariant=True)

_MOST_LINES = 40


@dataclass(frozen=True, repr=False)
class Comparison(Generic[_Report]):
    """The result of compare. It is true if every answer was right.

    Print it, or let a notebook draw it.

    Attributes:
        agrees: Whether every answer was right.
        tried: How many boards were tried.
        board: A minimal board on which the solution fails, in the form in which the solution got
            it. It is None if the solution agrees, and so are expected, got and report.
        expected: The right answer for that board.
        got: The solution's answer, or the exception that it raised.
        report: What the problem's explain_ function says about that board.
        output: What the solution printed for that board, up to 3,000 characters.
        groups: For each group of boards, whether all of them passed. A group that timeouts left
            unfinished is left out.
    """

    __module__ = "boardcheck"

    agrees: bool
    tried: int
    board: Rows | None = None
    expected: int | None = None
    got: object = None
    report: _Report | None = field(default=None, compare=False)
    output: str = ""
    groups: dict[str, bool] = field(default_factory=dict, hash=False)
    _traceback: str = field(default="", compare=False)
    _timed_out: bool = field(default=False, compare=False)
    _unfinished_groups: tuple[str, ...] = field(default=(), compare=False)
    # Where the solution keeps state between calls, if it does.
    _state: Literal["instance", "elsewhere"] | None = field(default=None, compare=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle from 0.4.0 has no groups. The other fields that it lacks have class defaults.
        self.__dict__.update({"groups": {}, **state})

    def __bool__(self) -> bool:
        return self.agrees

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, ready for JSON. If JSON has no form for `got`, its repr is given."""
        return {
            "agrees": self.agrees,
            "tried": self.tried,
            "board": None if self.board is None else [row[:] for row in self.board],
            "expected": self.expected,
            "got": self.got if _is_json_scalar(self.got) else words.shown(self.got),
            "report": None if self.report is None else self.report.to_dict(),
            "output": self.output,
            "groups": dict(self.groups),
        }

    def __repr__(self) -> str:
        if self.agrees:
            return f"Comparison(agrees=True, tried={self.tried})"
        answers = f"expected={self.expected!r}, got={words.shown(self.got)}"
        return f"Comparison(agrees=False, {answers}, board={self.board!r})"

    def __str__(self) -> str:
        if self.report is None:
            boards = "the one board" if self.tried == 1 else f"all {counted(self.tried, 'board')}"
            return f"Your solution agrees with boardcheck on {boards}."
        return self.report._drawn(_text, self._caption(self.report))

    def _repr_svg_(self) -> str | None:
        if self.report is None:
            return None
        return self.report._drawn(_svg, self._caption(self.report))

    def _repr_html_(self) -> str:
        """Notebooks prefer this to the SVG. Its listings are text, so that they can be copied."""
        if self.report is None:
            return notebook.paragraph(str(self))
        caption = self._caption(self.report)
        picture = self.report._drawn(_svg, caption._replace(listings=()))
        return notebook.picture_with_listings(picture, caption)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self)}

    def _caption(self, report: AnyReport) -> Caption:
        describe = words.timeout if self._timed_out else words.answers
        findings = [*describe(self.got, self.expected), *words.reasons(report)]
        if self._state == "instance":
            findings += [words.STATE, words.HOW_TO_FIX_AN_INSTANCE]
        elif self._state == "elsewhere":
            findings += [words.STATE, words.HOW_TO_FIX_STATE]
        return Caption("Your solution is wrong on this board", findings, "bad", self._listings())

    def _listings(self) -> tuple[Listing, ...]:
        rows = "".join(f"    {row!r},\n" for row in self.board or ())
        texts = {
            "Groups of boards": words.groups(self.groups, self._unfinished_groups),
            "Traceback": self._traceback,
            "What your solution printed": self.output,
            "To try this board yourself": f"board = [\n{rows}]",
        }
        return tuple(Listing(heading, _lines_of(text)) for heading, text in texts.items() if text)


def _lines_of(text: str) -> list[str]:
    lines = [printable(line.expandtabs()) for line in text.splitlines()]
    if len(lines) > _MOST_LINES:
        return [*lines[:_MOST_LINES], "[more lines follow]"]
    return lines


def _is_json_scalar(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return value is None or isinstance(value, (int, str))
