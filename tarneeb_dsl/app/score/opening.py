"""Opens a score session: a new one, or that of a saved sheet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tarneeb_dsl.app.saved_rules import SavedRules, with_full_paths
from tarneeb_dsl.app.score.names import wording_with_names
from tarneeb_dsl.app.score.rescoring import Rescoring
from tarneeb_dsl.app.score.saving import Saved
from tarneeb_dsl.app.score.session import ScoreSession
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.games.rule_digests import provenance
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.resources import RULES_SUFFIX
from tarneeb_dsl.store import Store


def new_session(ruleset: CompiledRuleset, language: str, names: Sequence[str]) -> ScoreSession:
    """A session with an empty sheet. Raises `RulesError` if the rules ask no question."""
    if not ruleset.model.questions:
        problem = "these rules have no `question`, so there is nothing to ask about a deal"
        hint = "Add one for each fact that the score depends on. See docs/guides/score.md."
        raise RulesError([Diagnostic(problem, ruleset.family.roots[0].name.span, hint)])
    return ScoreSession(wording_with_names(ruleset, language, names))


def resumed_session(
    saved: Saved, ruleset: CompiledRuleset, language: str, names: Sequence[str] = ()
) -> tuple[ScoreSession, list[str]]:
    """The session of a saved sheet, and notices if the rules now score it otherwise."""
    session = new_session(ruleset, language, names or saved.players)
    rescoring = Rescoring(saved, session.wording)
    session.sheet, session.details = rescoring.sheet, saved.details
    return session, rescoring.notices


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
    given = (variants or saved.details.variants) if rules else variants
    finder = SavedRules(store, saved.path, rules, given)
    ruleset = finder.of({"rules": {"names": saved.names, "paths": _paths(saved)}}).ruleset
    if set(ruleset.model.names) != set(saved.names):
        kept, asked = (" with ".join(it) for it in (saved.names, ruleset.model.names))
        raise UsageError.saying(f"{saved.path} is a sheet for {kept}, not for {asked}")
    options = {name: it for name, it in saved.options.items() if name in ruleset.model.options}
    return ruleset.origin.varied(ruleset.origin.roots, {**options, **settings})


def _paths(saved: Saved) -> dict[str, str]:
    """The user's own files, by ruleset. The first release saved only the paths of variants."""
    variants = zip(saved.names[1:], saved.details.variants, strict=False)
    return saved.details.paths or {name: it for name, it in variants if it.endswith(RULES_SUFFIX)}


def own_files(ruleset: CompiledRuleset, store: Store) -> dict[str, str]:
    """Where the user's own rules files are, so that a sheet can be opened without naming them."""
    paths: dict[str, str] = with_full_paths(provenance(ruleset), store).get("paths", {})
    return paths
