"""Seats a person at a new match, or at one that was saved."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import frozen

from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.app.referee.reading import read_records
from tarneeb_dsl.app.referee.reports import report_on
from tarneeb_dsl.app.saved_rules import SavedRules
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.disk.text import write_file
from tarneeb_dsl.engines.c.library import available
from tarneeb_dsl.errors import RecordError, UsageError
from tarneeb_dsl.frontends.terminal.dialogue import Dialogue
from tarneeb_dsl.frontends.terminal.saves import is_taken, new_save
from tarneeb_dsl.games.bots.registry import bot_names, is_built_in
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import is_whole_number, set_up
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.words.language import language_codes
from tarneeb_dsl.words.translator import Translator

_OPPONENT = "search:3000"
"""A person can wait longer for a move than a simulation can."""


@frozen
class PlayOptions:
    """What the command line gave. None leaves it to the default, or to the saved match."""

    rules: str | None
    variants: Sequence[str]
    settings: Mapping[str, str]
    seat: int | None
    seed: int | None
    bots: str | None
    save: str | None
    language: str | None


def begin(wishes: PlayOptions) -> Dialogue:
    assert wishes.rules
    ruleset = load_ruleset(wishes.rules, *wishes.variants, options=wishes.settings).playable()
    session = _seated(Match(ruleset, set_up(ruleset, wishes.seed)), wishes, {})
    if wishes.save:
        _save_anew(wishes.save, session)
    stem = f"{'+'.join(ruleset.model.names)}-{session.match.setup.seed}"
    return _dialogue(session, wishes.save or new_save(stem, session.saved()), ())


def resume(path: str, wishes: PlayOptions) -> Dialogue:
    """The file is left alone unless all of it is legal."""
    if path == "-":
        raise _wrong("a match is resumed from a file, since the moves come from standard input")
    records, are_many = read_records(path)
    saved = next(records)
    if are_many:
        raise _wrong(f"{path} is a file of many records", "Save the one to resume by itself.")
    report = report_on(saved, SavedRules(DiskStore(), path))
    if wishes.rules and isinstance(report.failure, UsageError):
        report = report_on(saved, SavedRules(DiskStore(), path, wishes.rules, wishes.variants))
    if error := report.error(wishes.language or "en"):
        if isinstance(report.failure, UsageError):
            raise _wrong(error)
        changed = "".join(f"\nThe rules in {it} have changed since." for it in report.changed)
        raise RecordError(error + changed)
    assert report.match and isinstance(saved.data, dict)
    _require_the_same(report.match, wishes, path)
    before = saved.data.get("play")
    session = _seated(report.match, wishes, before if isinstance(before, dict) else {})
    if wishes.save and wishes.save != path:
        _save_anew(wishes.save, session)
    return _dialogue(session, wishes.save or path, report.changed)


def _wrong(problem: str, hint: str = "") -> UsageError:
    return UsageError([Diagnostic(problem, hint=hint)])


def _save_anew(path: str, session: PlaySession) -> None:
    if is_taken(path):
        raise _wrong(f"{path} exists already", "Go on from it with --resume, or name another file.")
    write_file(path, session.saved())


def _require_the_same(match: Match, wishes: PlayOptions, path: str) -> None:
    ruleset, hint = match.ruleset, "With --resume, the rules and the seed may be left out."
    if wishes.seed not in (None, match.setup.seed):
        raise _wrong(f"{path} is a match with the seed {match.setup.seed}", hint)
    named = [*filter(None, [wishes.rules]), *wishes.variants]
    had, options = ruleset.model.names, ruleset.identity()["options"]
    is_other = named and not {*load_ruleset(*named).model.names} <= {*had}
    varied: CompiledRuleset = ruleset.origin.varied(
        ruleset.origin.roots, {**options, **wishes.settings}
    )
    if is_other or varied.identity() != ruleset.identity():
        spelt = "".join(f", {name}={options[name]}" for name in wishes.settings if name in options)
        raise _wrong(f"{path} is a match of other rules: {' + '.join(had)}{spelt}", hint)


def _seated(match: Match, wishes: PlayOptions, before: Mapping[str, object]) -> PlaySession:
    """A saved match never chooses code to run: a user's own bot must be named again."""
    seats = match.ruleset.table.seats
    seat = before.get("seat", 0) if wishes.seat is None else wishes.seat
    if not (isinstance(seat, int) and is_whole_number(seat) and 0 <= seat < seats):
        raise _wrong(f"the seats go from 0 to {seats - 1}, so there is no seat {seat!r:.20}")
    usual, saved = _OPPONENT if available() else "basic", before.get("bots")
    if wishes.bots:
        named = wishes.bots.replace("،", ",").split(",")
        if len(named) == seats - 1:
            named.insert(seat, usual)
        bots = bot_names(",".join(named), seats)
    elif isinstance(saved, list) and len(saved) == seats:
        bots = [str(name) if available() or "search" not in str(name) else usual for name in saved]
        if own := [name for name in bots if not is_built_in(name)]:
            problem = f"the match was played against the bot `{own[0]:.60}`"
            raise _wrong(problem, "Name it again with --bots, or name another.")
    else:
        bots = [usual] * seats
    bots[seat] = usual
    language = wishes.language or before.get("language")
    return PlaySession(match, seat, bots, str(language) if language in language_codes() else "en")


def _dialogue(session: PlaySession, path: str, changed: Sequence[str]) -> Dialogue:
    translator = Translator(session.match.ruleset.model, session.language)
    notices = [
        translator.say("replay.changed", path=translator.grammar.isolated(it)) for it in changed
    ]
    if not available() and "basic" in session.bots:
        notices.append(translator.say("play.no_compiler"))
    return Dialogue(session, translator, path, "\n".join(notices))
