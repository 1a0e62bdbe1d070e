"""Opens a score session: a new one, or that of a saved sheet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tarneeb_dsl.app.saved_rules import SavedRules
from tarneeb_dsl.app.score.names import wording_with_names
from tarneeb_dsl.app.score.saving import Saved
from tarneeb_dsl.app.score.session import ScoreSession
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.store import Store


def new_session(ruleset: CompiledRuleset, language: str, names: Sequence[str]) -> ScoreSession:
    """A session with an empty sheet. Raises `RulesError` if the rules ask no question."""
    if not ruleset.model.questions:
        problem = "these rules have no `question`, so there is nothing to ask about a deal"
        hint = "Add one for each fact that the score depends on. See docs/guides/score.md."
        raise RulesError([Diagnostic(problem, ruleset.family.roots[0].name.span, hint)])
    return ScoreSession(wording_with_names(ruleset, language, names))


def resumed_session(
    saved: Saved, ruleset: CompiledRuleset, language: str, names: Sequence[str]
) -> tuple[ScoreSession, str]:
    """The session of a saved sheet, and a notice if the rules now score it otherwise."""
    wording = new_session(ruleset, language, names or saved.players).wording
    sheet = saved.sheet(wording)
    deal = saved.first_difference(sheet, wording)
    return ScoreSession(wording, sheet), wording.say("changed", deal=deal) if deal else ""


def rules_of_sheet(
    saved: Saved,
    store: Store,
    rules: str | None = None,
    variants: Sequence[str] = (),
    settings: Mapping[str, object] = {},
) -> CompiledRuleset:
    """The rules that a sheet names, which any given `rules` and `variants` must be.

    The sheet brings its options, less any that the rules have lost. `settings` change them.
    """
    finder = SavedRules(store, saved.path, rules, variants)
    ruleset = finder.of({"rules": {"names": saved.names}}).ruleset
    if set(ruleset.model.names) != set(saved.names):
        kept, asked = (" with ".join(it) for it in (saved.names, ruleset.model.names))
        raise UsageError.saying(f"{saved.path} is a sheet for {kept}, not for {asked}")
    options = {name: it for name, it in saved.options.items() if name in ruleset.model.options}
    return ruleset.origin.varied(ruleset.origin.roots, {**options, **settings})
