"""The players' names on a score sheet, which must not be mistaken for other answers."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.app.score.wording import COMMANDS, Wording, folded, quoted
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.types import SEAT


def wording_with_names(ruleset: CompiledRuleset, language: str, names: Sequence[str]) -> Wording:
    """The wording for these players, or with none, for numbered seats. Raises `UsageError`."""
    wording, seats = Wording(ruleset), ruleset.table.seats
    if names and len(names) != seats:
        problem = f"{len(names)} players are named for {seats} seats"
        raise UsageError([Diagnostic(problem, hint="Name one for each.")])
    taken = {word for it in (*COMMANDS, "nobody", "no") for word in wording.synonyms(it)}
    for name in names:
        word = folded(name)
        if not word or word in taken or wording.read(name, SEAT) is not None or word.isdigit():
            problem = f"`{quoted(name)}` would not tell one player from another answer"
            hint = "Give each player a name of their own, which is not a number or a command."
            raise UsageError([Diagnostic(problem, hint=hint)])
        taken.add(word)
    return Wording(ruleset, language, names)
