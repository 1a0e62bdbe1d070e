"""Puts a score session's questions to the keeper of the score, line by line."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tarneeb_dsl.app.score import actions, report
from tarneeb_dsl.app.score.lines import line_summary
from tarneeb_dsl.app.score.protocol import Answered, Change, Field, Question, Value
from tarneeb_dsl.app.score.session import ScoreSession
from tarneeb_dsl.app.score.wording import COMMANDS, Refused, folded
from tarneeb_dsl.frontends.terminal.score_console import ScoreConsole
from tarneeb_dsl.text_columns import tabulated

_RECENT_LINES = 12
"""How much of the sheet is shown after a deal. `sheet` shows it all."""


class ScoreDialogue:
    """The loop of questions and typed answers. `save` is called whenever the sheet changes."""

    def __init__(
        self, session: ScoreSession, console: ScoreConsole, save: Callable[[], None]
    ) -> None:
        self._session, self._wording = session, session.wording
        self._console, self._save = console, save
        self._actions = actions.action_words(session.wording)
        self._words = {it: self._wording.word(it) for it in (*COMMANDS, "keep", "correct")}

    def run(self) -> None:
        """Goes on until the keeper stops."""
        say, wording = self._console.say, self._wording
        labels = [actions.label_and_help(it, wording)[0] for it in actions.action_names(wording)]
        listed = wording.translator.listed(labels, "or")
        say(
            [
                report.how_to_win(wording),
                wording.say("help", **self._words),
                wording.say("trouble", actions=listed, **self._words),
            ]
        )
        if sheet := self._session.sheet:
            say([*report.totals(sheet, wording), *report.marks(sheet, wording)])
        question = self._introduce()
        while change := self._ask(question):
            self._tell(change)
            is_asked_again = change.kind == "answer_undone"
            question = self._session.question() if is_asked_again else self._introduce()

    def _introduce(self) -> Question:
        """Says what leads up to the next question."""
        session, wording, say = self._session, self._wording, self._console.say
        if session.sheet is None:
            say([""])
        elif (dealer := (sheet := session.earlier_rows()).dealer) is None:
            say(report.standing(sheet, wording))
        elif not session.is_within_a_deal:
            if sheet.position.is_time_called:
                say(["", wording.say("level_on_time")])
            say(report.heading(session.deal_number, dealer, wording))
            say(f"  {role}" for role in report.roles(sheet, wording))
        question = session.question()
        self._tell_forced(question.forced)
        return question

    def _ask(self, question: Question) -> Change | None:
        """Asks until something changes. None if the keeper stops."""
        session, wording = self._session, self._wording
        while (text := self._console.ask(self._prompt(question))) is not None:
            word = folded(text) or text.strip()
            command = next((it for it in COMMANDS if word in wording.synonyms(it)), None)
            if command == "undo":
                return session.undo()
            if command == "quit" or (question.kind == "over" and not word):
                break
            if command == "sheet":
                if session.sheet:
                    self._console.say([*report.whole(session.sheet, wording), ""])
            elif command == "help" or (word and not folded(text)):
                self._help()
            elif change := self._try(text.strip(), question):
                return change
        return None

    def _try(self, text: str, question: Question) -> Change | None:
        """Takes an action or an answer, or says why not. A player may be called as an action is."""
        session, word = self._session, folded(text)
        first, _, rest = word.partition(" ")
        is_an_answer = any(word == folded(choice.words) for choice in question.choices)
        try:
            if is_an_answer:
                return session.answer(text)
            if word in self._wording.synonyms("keep"):
                return session.keep()
            if word in self._actions:
                return self._act(self._actions[word], "")
            if first in self._actions:
                return self._act(self._actions[first], text.partition(" ")[2] or rest)
            return session.answer(text)
        except Refused as refused:
            said = [str(refused)]
            if session.can_keep:
                said.append(self._wording.say("may_keep", **self._words))
            indent = "" if question.kind == "dealer" else "    "
            self._console.say(indent + line for line in said)
            return None

    def _act(self, name: str, typed_ahead: str) -> Change | None:
        """Asks for each field of an action. None if the keeper thinks better of it."""
        values: dict[str, Value] = {}
        for field in actions.action_named(name, self._session).fields:
            if typed_ahead:
                actions.read_field(field, typed_ahead, self._wording)
                values[field.name], typed_ahead = typed_ahead, ""
            elif (value := self._ask_for(field)) is None:
                return None
            else:
                values[field.name] = value
        return actions.take_action(name, values, self._session)

    def _ask_for(self, field: Field) -> str | None:
        """What was typed for a field, once it can be read."""
        wording = self._wording
        if field.name == "line":
            self._console.say(f"    {it.value}. {it.words}" for it in field.choices)
        elif field.name == "deal":
            self._console.say(f"    {it.words}" for it in field.choices)
        asked = f"  {field.text} ({field.options})" if field.options else f"  {field.text}"
        while (text := self._console.ask(asked)) is not None:
            if folded(text) in wording.synonyms("undo") | wording.synonyms("quit"):
                break
            try:
                actions.read_field(field, text, wording)
                return text
            except Refused as refused:
                self._console.say([f"    {refused}"])
        return None

    def _prompt(self, question: Question) -> str:
        if question.kind == "over":
            return self._wording.say("finish", **self._words)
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
        elif change.kind == "correction_begun" and sheet:
            say([f"  {line_summary(sheet.rows[change.line - 1], wording)}"])
            say([f"  {wording.say('correcting', **self._words)}"])
        elif change.alters_rows and sheet:
            self._save()
            if change.line:
                say(["", *report.scores(sheet.rows[change.line - 1], wording)])
            else:
                phrase = "undone" if change.kind == "deal_undone" else change.kind
                say([f"  {wording.say(phrase, deal=change.deal)}"])
            if change.line == len(sheet.rows) or change.kind in ("deal_undone", "line_undone"):
                say(report.totals(sheet, wording, _RECENT_LINES))
            else:
                say([*report.totals(sheet, wording), *report.marks(sheet, wording)])

    def _tell_forced(self, forced: Iterable[Answered]) -> None:
        self._console.say(f"  {it.question} {it.answer.words}" for it in forced)

    def _help(self) -> None:
        wording = self._wording
        rows = [actions.label_and_help(it, wording) for it in actions.action_names(wording)]
        rows.append((wording.word("keep"), wording.say("actions.keep")))
        self._console.say([wording.say("help", **self._words)])
        self._console.say(f"  {line}".rstrip() for line in tabulated(rows, "   "))
