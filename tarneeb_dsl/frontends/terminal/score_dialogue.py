"""Puts a score session's questions to the keeper of the score, line by line."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tarneeb_dsl.app.score import report
from tarneeb_dsl.app.score.messages import Answered, Change, Question
from tarneeb_dsl.app.score.session import ScoreSession
from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.wording import COMMANDS, Refused, folded
from tarneeb_dsl.frontends.terminal.score_console import ScoreConsole


class ScoreDialogue:
    """The loop of questions and typed answers. `save` gets the sheet whenever its deals change."""

    def __init__(
        self, session: ScoreSession, console: ScoreConsole, save: Callable[[Sheet], None]
    ) -> None:
        self._session, self._wording = session, session.wording
        self._console, self._save = console, save

    def run(self) -> None:
        """Goes on until the keeper stops."""
        self._help()
        if self._session.sheet:
            self._console.say(report.totals(self._session.sheet, self._wording))
        question = self._introduce()
        while change := self._ask(question):
            self._tell(change)
            is_asked_again = change.kind == "answer_undone"
            question = self._session.question() if is_asked_again else self._introduce()

    def _introduce(self) -> Question:
        """Says what leads up to the next question."""
        session, wording, say = self._session, self._wording, self._console.say
        if (sheet := session.sheet) is None:
            say([""])
        elif (dealer := sheet.dealer) is None:
            say(report.standing(sheet, wording))
        elif not session.is_within_a_deal:
            say(report.heading(session.deal_number, dealer, wording))
            say(report.roles(sheet, wording))
        question = session.question()
        self._tell_forced(question.forced)
        return question

    def _ask(self, question: Question) -> Change | None:
        """Asks until the session takes an answer or an undo. None if the keeper stops."""
        session, wording = self._session, self._wording
        while (text := self._console.ask(self._prompt(question))) is not None:
            word = folded(text) or text.strip()
            command = next((it for it in COMMANDS if word in wording.synonyms(it)), None)
            if command == "undo":
                return session.undo()
            if command == "sheet":
                if session.sheet:
                    self._console.say([*report.whole(session.sheet, wording), ""])
            elif command == "help" or (word and not folded(text)):
                self._help()
            elif command == "quit" or question.kind == "over":
                break
            else:
                try:
                    return session.answer(text.strip())
                except Refused as refused:
                    indent = "" if question.kind == "dealer" else "    "
                    self._console.say([f"{indent}{refused}"])
        return None

    def _prompt(self, question: Question) -> str:
        if question.kind == "over":
            return self._wording.say("finish", undo=self._wording.word("undo"))
        if question.kind == "confirm":
            return f"  {question.text}"
        asked = f"{question.text} ({question.options})"
        if question.kind == "dealer":
            return asked
        return f"  {asked} [{question.default.words}]" if question.default else f"  {asked}"

    def _tell(self, change: Change) -> None:
        wording, sheet, say = self._wording, self._session.sheet, self._console.say
        self._tell_forced(change.forced)
        if change.kind == "nothing_to_undo":
            say([f"  {wording.say('nothing_to_undo')}"])
        elif change.alters_rows and sheet:
            self._save(sheet)
            if change.kind == "scored":
                say(["", *report.scores(sheet.rows[change.deal - 1], wording)])
            else:
                say([f"  {wording.say('undone', deal=change.deal)}"])
            say(report.totals(sheet, wording))

    def _tell_forced(self, forced: Iterable[Answered]) -> None:
        self._console.say(f"  {it.question} {it.answer.words}" for it in forced)

    def _help(self) -> None:
        words = {command: self._wording.word(command) for command in COMMANDS}
        self._console.say([self._wording.say("help", **words)])
