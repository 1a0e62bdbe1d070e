"""The requests and replies of choosing rules, and what answers them."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from tarneeb_dsl.app.choose.changes import changes_in, standard_game
from tarneeb_dsl.app.choose.listing import Addition, GameListing, additions, shipped_games
from tarneeb_dsl.app.choose.options import OptionListing, options_of
from tarneeb_dsl.app.choose.rules_file import check_name, draft, quoted
from tarneeb_dsl.app.failures import Problem
from tarneeb_dsl.app.rules_choice import RulesChoice, checked_language
from tarneeb_dsl.pipeline import check_named
from tarneeb_dsl.resources import RULES_SUFFIX
from tarneeb_dsl.store import Store, is_shipped_source
from tarneeb_dsl.words.translator import Translator


@frozen
class ListGames:
    """Asks for the shipped games, with their variants and house rules."""

    language: str = "en"
    kind: Literal["choose.list"] = "choose.list"


@frozen
class Describe:
    """Asks what a choice is, and what can be set in it and added to it."""

    rules: RulesChoice
    language: str = "en"
    kind: Literal["choose.describe"] = "choose.describe"


@frozen
class AskPreview:
    """Asks what a choice is. It is quick enough for every tick, since it tries no additions."""

    rules: RulesChoice
    language: str = "en"
    kind: Literal["choose.preview"] = "choose.preview"


@frozen
class WriteFile:
    """Asks for a choice as the text of a ruleset called `name`. The `title` is for players."""

    name: str
    rules: RulesChoice
    language: str = "en"
    title: str = ""
    kind: Literal["choose.write"] = "choose.write"


@frozen
class Games:
    """The shipped games."""

    games: tuple[GameListing, ...]
    kind: Literal["choose.games"] = "choose.games"


@frozen
class Description:
    """A choice of rules that loads."""

    title: str
    seats: int
    options: tuple[OptionListing, ...]
    additions: tuple[Addition, ...]
    warnings: tuple[Problem, ...]
    kind: Literal["choose.description"] = "choose.description"


@frozen
class Preview:
    """A choice of rules that loads, and a sentence for each rule that it adds or replaces."""

    title: str
    seats: int
    options: tuple[OptionListing, ...]
    changes: tuple[str, ...]
    kind: Literal["choose.previewed"] = "choose.previewed"


@frozen
class RulesFile:
    """A rules file. It belongs beside any texts of the user's own that it extends."""

    file_name: str
    text: str
    kind: Literal["choose.file"] = "choose.file"


Request = ListGames | Describe | AskPreview | WriteFile
Reply = Games | Description | Preview | RulesFile


@frozen
class ChooseService:
    """Answers the requests of choosing rules."""

    _store: Store

    def handle(self, request: Request) -> Reply:
        """The reply to one request."""
        language = checked_language(request.language)
        if isinstance(request, ListGames):
            return Games(tuple(shipped_games(language)))
        if isinstance(request, AskPreview):
            return self._preview(request.rules, language)
        ruleset = request.rules.load(self._store)
        if isinstance(request, WriteFile):
            check_name(request.name, ruleset)
            parents = [
                root.name.text if is_shipped_source(root.source) else quoted(root.source.path)
                for root in ruleset.family.roots
            ]
            text = draft(request.name, parents, ruleset, language, request.title)
            return RulesFile(request.name + RULES_SUFFIX, text)
        translator, store = Translator(ruleset.model, language), self._store
        games = shipped_games(language)
        return Description(
            translator.title(),
            ruleset.table.seats,
            tuple(options_of(translator)),
            tuple(additions(ruleset, games, store.with_texts(request.rules.texts))),
            tuple(map(Problem.of, ruleset.warnings)),
        )

    def _preview(self, rules: RulesChoice, language: str) -> Preview:
        """A shipped game is only checked. Other rules may yet fail when they are compiled."""
        checked = None
        if rules.names and not rules.texts:
            checked = check_named(rules.names, self._store, rules.options)
        if checked is None or standard_game(checked[0]) is None:
            ruleset = rules.load(self._store)
            checked = ruleset.family, ruleset.model
        family, model = checked
        translator = Translator(model, language)
        options = tuple(options_of(translator))
        return Preview(
            translator.title(), model.table.seats, options, changes_in(family, translator)
        )
