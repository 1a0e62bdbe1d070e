"""The requests that a front end makes of the score service, and its replies."""

from __future__ import annotations

from typing import Literal

from attrs import Factory, frozen

from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.app.score.export import ExportFormat
from tarneeb_dsl.app.score.protocol import (
    Action,
    Change,
    OpenDeal,
    Question,
    Seating,
    SheetSummary,
    Value,
)


@frozen
class StartScore:
    """Opens an empty sheet. `names` are the players, from seat 0 on. A `date` is YYYY-MM-DD."""

    session: str
    rules: RulesChoice
    language: str = "en"
    names: tuple[str, ...] = ()
    date: str = ""
    label: str = ""
    kind: Literal["score.start"] = "score.start"


@frozen
class ResumeScore:
    """Opens the text of a `saved` sheet. `texts` are the user's rules files that it needs."""

    session: str
    saved: str
    language: str = "en"
    texts: dict[str, str] = Factory(dict)
    kind: Literal["score.resume"] = "score.resume"


@frozen
class TypeAnswer:
    """Answers the present question in words."""

    session: str
    text: str
    kind: Literal["score.answer"] = "score.answer"


@frozen
class ChooseAnswer:
    """Answers the present question with the value of one of its choices."""

    session: str
    value: Value
    kind: Literal["score.choose"] = "score.choose"


@frozen
class UndoScore:
    """Takes back the last answer, or else the last change to the sheet."""

    session: str
    kind: Literal["score.undo"] = "score.undo"


@frozen
class CorrectDeal:
    """Asks about an earlier deal again."""

    session: str
    deal: int
    kind: Literal["score.correct"] = "score.correct"


@frozen
class KeepAnswer:
    """Keeps the answer that was just refused as impossible."""

    session: str
    kind: Literal["score.keep"] = "score.keep"


@frozen
class TakeAction:
    """Takes one of the state's `actions`, by its name, with the `values` of its fields."""

    session: str
    action: str
    values: dict[str, Value] = Factory(dict)
    kind: Literal["score.act"] = "score.act"


@frozen
class SetDetails:
    """Gives the sheet a date, as YYYY-MM-DD, and a label."""

    session: str
    date: str
    label: str
    kind: Literal["score.details"] = "score.details"


@frozen
class ImportRows:
    """Adds the rows of a spreadsheet. The `content` is CSV text, or an .xlsx file in base64."""

    session: str
    content: str
    format: Literal["csv", "xlsx"] = "csv"
    file_name: str = "the file"
    keep_impossible: bool = False
    kind: Literal["score.import"] = "score.import"


@frozen
class ExportSheet:
    """Asks for the sheet as a page to print, or as a spreadsheet. The reply is `ExportedFile`."""

    session: str
    format: ExportFormat = "html"
    kind: Literal["score.export"] = "score.export"


@frozen
class NamePlayers:
    """Gives the players other names."""

    session: str
    names: tuple[str, ...]
    kind: Literal["score.names"] = "score.names"


@frozen
class CloseScore:
    """Forgets a session."""

    session: str
    kind: Literal["score.close"] = "score.close"


ScoreRequest = (
    StartScore
    | ResumeScore
    | TypeAnswer
    | ChooseAnswer
    | UndoScore
    | CorrectDeal
    | KeepAnswer
    | TakeAction
    | SetDetails
    | ImportRows
    | ExportSheet
    | NamePlayers
    | CloseScore
)


@frozen
class ScoreState:
    """How a session stands after a request, and the `question` that it asks about `deal`.

    `saved` is the text to keep, as `score` saves it. It and the `sheet` are None until there is
    a dealer. `notice` says why an answer was `refused`, or that a resumed sheet has changed.
    `can_keep` says that the refused answer can be kept. `actions` are what else can be done now.
    """

    question: Question
    deal: int
    open_deal: OpenDeal | None
    correcting: bool
    game: str
    seating: Seating
    names: tuple[str, ...]
    sheet: SheetSummary | None
    saved: str | None
    change: Change | None
    refused: bool
    notice: str
    can_keep: bool
    actions: tuple[Action, ...]
    kind: Literal["score.state"] = "score.state"
