"""What every format does, and the plain text that is the default."""

from abc import ABC, abstractmethod

from ..._terminal import printable
from ..jobs import Job
from ..outcomes import Outcome, Tally


class Format(ABC):
    # Whether the outcomes must have the facts from which a faulty solution is drawn.
    draws_solutions = False

    def __init__(self, game: str, job: Job) -> None:
        self.game, self.job = game, job
        # Whether boards that are fine are written too.
        self.report_all = job.report_all

    @abstractmethod
    def write(self, outcome: Outcome) -> None: ...

    def write_unreadable(self, file: str, reason: str) -> None:  # noqa: B027
        """Record a file that could not be checked. It is also named on standard error."""

    @abstractmethod
    def finish(self, tally: Tally) -> None: ...


class Text(Format):
    def write(self, outcome: Outcome) -> None:
        title = f" [{outcome.title}]" if outcome.title else ""
        for message in outcome.messages():
            print(printable(f"{outcome.file}:{outcome.line}: {message}{title}"))

    def finish(self, tally: Tally) -> None:
        for line in [*tally.account, *tally.summary()]:
            print(line)
