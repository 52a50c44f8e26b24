"""What can be wrong with a map, whether or not it can be played in spite of it."""

from dataclasses import dataclass

from kamchatka.rules import Refusal


@dataclass(frozen=True, slots=True)
class Flaw:
    # A stable word, by which the app chooses its own sentence.
    cause: str
    # In English, without the line.
    detail: str
    # The territory, continent or file that is meant.
    name: str = ""
    # Of the map file, from 1.
    line: int = 0
    # Where a flaw was found in a board, the id of the territory or continent that has it.
    territory: str = ""
    continent: str = ""

    @property
    def sentence(self) -> str:
        return f"Line {self.line}: {self.detail}" if self.line else self.detail


class Unplayable(Refusal):
    def __init__(self, flaw: Flaw) -> None:
        super().__init__(
            "MAP_UNPLAYABLE", flaw.sentence, cause=flaw.cause, line=flaw.line, name=flaw.name
        )
        self.flaw = flaw

    def __reduce__(self) -> tuple[type["Unplayable"], tuple[Flaw]]:
        return Unplayable, (self.flaw,)
