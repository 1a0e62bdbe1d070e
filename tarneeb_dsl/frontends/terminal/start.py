"""Seats a person at a new match, or at one that was saved."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import frozen

from tarneeb_dsl.app.play.protocol import BotPlayer, Person
from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.app.referee.reading import read_records
from tarneeb_dsl.app.referee.reports import report_on
from tarneeb_dsl.app.saved_rules import SavedRules
from tarneeb_dsl.disk.records import record_text
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.disk.saves import SaveFile
from tarneeb_dsl.disk.user_bots import UserBot
from tarneeb_dsl.engines.kernels.loading import has_fast_engine
from tarneeb_dsl.errors import RecordError, UsageError
from tarneeb_dsl.frontends.terminal.dialogue import Dialogue
from tarneeb_dsl.frontends.terminal.saves import SavedMatchText
from tarneeb_dsl.games.bots.registry import bot_names, is_built_in
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import is_whole_number, set_up
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.words.language import language_codes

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


def begin(given: PlayOptions) -> Dialogue:
    """Starts a new match, and saves it."""
    assert given.rules
    ruleset = load_ruleset(given.rules, *given.variants, options=given.settings).playable()
    session = _seated(Match(ruleset, set_up(ruleset, given.seed)), given, {})
    stem = "+".join(ruleset.model.names)
    if given.seed is not None:
        stem += f"-{given.seed}"
    return _dialogue(session, SaveFile.chosen(given.save, None, stem), (), is_new_file=True)


def resume(path: str, given: PlayOptions) -> Dialogue:
    """Goes on with a saved match. The file is left alone unless all of it is legal."""
    if path == "-":
        raise UsageError.saying(
            "a match is resumed from a file, since the moves come from standard input"
        )
    text, shown_path = record_text(path)
    records, are_many = read_records(text, shown_path)
    saved = next(records)
    if are_many:
        raise UsageError.saying(
            f"{path} is a file of many records", "Save the one to resume by itself."
        )
    report = report_on(saved, SavedRules(DiskStore(), path))
    if given.rules and isinstance(report.failure, UsageError):
        report = report_on(saved, SavedRules(DiskStore(), path, given.rules, given.variants))
    if error := report.error(given.language or "en"):
        if isinstance(report.failure, UsageError):
            raise UsageError.saying(error)
        changed = "".join(f"\nThe rules in {it} have changed since." for it in report.changed)
        raise RecordError(error + changed)
    assert report.match and isinstance(saved.data, dict)
    _require_the_same(report.match, given, path)
    before = saved.data.get("play")
    session = _seated(report.match, given, before if isinstance(before, dict) else {})
    file = SaveFile.chosen(given.save, path, "", text)
    return _dialogue(session, file, report.changed, is_new_file=file.path != path)


def _require_the_same(match: Match, given: PlayOptions, path: str) -> None:
    ruleset, hint = match.ruleset, "With --resume, the rules and the seed may be left out."
    if given.seed not in (None, match.setup.seed):
        shuffle = "a secret key" if match.setup.fingerprint else f"the seed {match.setup.seed}"
        raise UsageError.saying(f"{path} is a match with {shuffle}", hint)
    named = [*filter(None, [given.rules]), *given.variants]
    had, options = ruleset.model.names, ruleset.identity()["options"]
    is_other = named and not {*load_ruleset(*named).model.names} <= {*had}
    varied: CompiledRuleset = ruleset.origin.varied(
        ruleset.origin.roots, {**options, **given.settings}
    )
    if is_other or varied.identity() != ruleset.identity():
        spelt = "".join(f", {name}={options[name]}" for name in given.settings if name in options)
        raise UsageError.saying(f"{path} is a match of other rules: {' + '.join(had)}{spelt}", hint)


def _seated(match: Match, given: PlayOptions, before: Mapping[str, object]) -> PlaySession:
    """A saved match never chooses code to run: a user's own bot must be named again."""
    seats = match.ruleset.table.seats
    seat = before.get("seat", 0) if given.seat is None else given.seat
    if not (isinstance(seat, int) and is_whole_number(seat) and 0 <= seat < seats):
        raise UsageError.saying(
            f"the seats go from 0 to {seats - 1}, so there is no seat {seat!r:.20}"
        )
    usual, saved = _OPPONENT if has_fast_engine() else "basic", before.get("bots")
    if given.bots:
        named = given.bots.replace("،", ",").split(",")
        if len(named) == seats - 1:
            named.insert(seat, usual)
        bots = bot_names(",".join(named), seats)
    elif isinstance(saved, list) and len(saved) == seats:
        bots = [
            str(name) if has_fast_engine() or "search" not in str(name) else usual for name in saved
        ]
        if own := [name for name in bots if not is_built_in(name)]:
            problem = f"the match was played against the bot `{own[0]:.60}`"
            raise UsageError.saying(problem, "Name it again with --bots, or name another.")
    else:
        bots = [usual] * seats
    bots[seat] = usual
    language = given.language or before.get("language")
    players: list[Person | BotPlayer] = [BotPlayer(bot=bot) for bot in bots]
    players[seat] = Person("", str(language) if language in language_codes() else "en", usual)
    saved_seed = before.get("bot_seed")
    bot_seed = saved_seed if isinstance(saved_seed, int) else None
    return PlaySession(match, players, load_bot=UserBot, bot_seed=bot_seed)


def _dialogue(
    session: PlaySession, file: SaveFile, changed: Sequence[str], *, is_new_file: bool
) -> Dialogue:
    seat = next(at for at, it in enumerate(session.players) if isinstance(it, Person))
    elsewhere = file.write(SavedMatchText().of(session, seat)) if is_new_file else None
    translator = session.translator(seat)
    notices = [
        translator.say("replay.changed", path=translator.grammar.isolated(it)) for it in changed
    ]
    if elsewhere:
        notices.append(elsewhere.told(translator.grammar))
    if not has_fast_engine() and any(it.bot == "basic" for it in session.players):
        notices.append(translator.say("play.no_compiler"))
    return Dialogue(session, seat, file, "\n".join(notices))
