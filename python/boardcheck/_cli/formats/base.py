"""What every format does, and the plain text that is the default."""

from abc import ABC, abstractmethod

from ..._native import Outcome
from ..._terminal import printable
from ..jobs import Job
from ..tally import Tally


class Format(ABC):
    def __init__(self, game: str, job: Job) -> None:
        self.game, self.job = game, job
        # Whether boards that are fine are written too.
        self.report_all = job.report_all

    @abstractmethod
    def write(self, file: str, outcomes: list[Outcome]) -> None:
        """Write the outcomes of the next boards in a file."""

    def write_unreadable(self, file: str, reason: str) -> None:  # noqa: B027
        """Record a file that could not be checked. It is also named on standard error."""

    @abstractmethod
    def finish(self, tally: Tally) -> None: ...


class Text(Format):
    def write(self, file: str, outcomes: list[Outcome]) -> None:
        lines = []
        for outcome in outcomes:
            title = f" [{outcome.title}]" if outcome.title else ""
            for message in self.job.lines_for(outcome):
                lines.append(printable(f"{file}:{outcome.line}: {message}{title}"))
        print("\n".join(lines))

    def finish(self, tally: Tally) -> None:
        for line in [*tally.account, *tally.summary()]:
            print(line)
