"""The Markdown handbooks of the shipped games, and the table that compares the Tarneeb variants."""

from collections.abc import Callable, Iterator
from pathlib import Path

from tarneeb_dsl import load
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.rules import Rules
from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.handbook.rendering import render
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.words.language import language_codes, language_named
from tarneeb_dsl.words.translator import Translator

GAMES = sorted(path.stem for path in (Path(__file__).parents[2] / "rulesets").glob("*.rules"))
TARNEEB = ["tarneeb", "lebanese", "dealer_forced_bid", "forced_trump_lead", "egyptian", "long_suit"]
REBUILT = "`python -m tools.generate handbooks` rebuilds"

_RANKS = "AKQJT98765432"


def languages_of(game: str) -> list[str]:
    """Those in which it has a title."""
    book = load_ruleset(game).model
    header = next(file for file in book.files if file.name == game)
    return [code for code in language_codes() if header.words_in(code, "title")]


def _file(game: str, language: str) -> str:
    return f"{game}.md" if language == "en" else f"{game}.{language}.md"


def handbooks_of(game: str) -> dict[str, str]:
    ruleset = load_ruleset(game)
    return {
        f"handbooks/{_file(game, code)}": render(write(ruleset, code), "md")
        for code in languages_of(game)
    }


def index() -> dict[str, str]:
    lines = ["# Handbooks", "", f"{REBUILT} them. The translations are model-written.", ""]
    lines += ["| Game | Handbook |", "|---|---|"]
    for game in GAMES:
        links = (
            f"[{language_named(code)['grammar.name']}]({_file(game, code)})"
            for code in languages_of(game)
        )
        lines.append(f"| {Translator(load_ruleset(game).model).title()} | {' · '.join(links)} |")
    return {"handbooks/README.md": "\n".join(lines) + "\n"}


def _after(rules: Rules, *moves: str, longest: int = 4) -> Game:
    """The first player holds `longest` spades. Where a bid names its trump, it is spades."""
    spades, others = [r + "S" for r in _RANKS], [r + s for r in _RANKS for s in "HDC"]
    first = spades[:longest] + others[: 13 - longest]
    rest = [card for card in spades + others if card not in first]
    game = rules.new_game(
        dealer=3, deals=[{"hands": [first, *(rest[at : at + 13] for at in (0, 13, 26))]}]
    )
    for move in moves:
        game.apply(move if move in game.legal_moves() else f"{move} S")
    return game


def _calls(game: Game) -> str:
    moves = [str(move) for move in game.legal_moves()]
    bids = [move.removeprefix("bid ") for move in moves if move.startswith("bid ")]
    span = [f"bid {' to '.join(dict.fromkeys([bids[0], bids[-1]]))}"] if bids else []
    others = [move for move in moves if not move.startswith("bid ")]
    return ", ".join([*others, *span])


def _speaks_again(rules: Rules) -> str:
    game = _after(rules, "bid 7", "bid 8", "pass", "pass")
    return "yes" if "pass" in game.legal_moves() else "no"


def _after_the_auction(rules: Rules) -> Game:
    return _after(rules, "bid 7", "pass", "pass", "pass")


def _trump_is_named(rules: Rules) -> str:
    return (
        "after the auction"
        if "trump S" in _after_the_auction(rules).legal_moves()
        else "in the bid"
    )


def _first_lead(rules: Rules) -> str:
    game = _after_the_auction(rules)
    if "trump S" in game.legal_moves():
        game.apply("trump S")
    return "a trump" if all(move.endswith("S") for move in game.legal_moves()) else "any card"


_PROBES: dict[str, Callable[[Rules], str]] = {
    "Points to win": lambda it: str(it.new_game(seed=0).record()["rules"]["options"]["target"]),
    "First call": lambda it: _calls(_after(it)),
    "First call, holding ten spades": lambda it: _calls(_after(it, longest=10)),
    "Dealer, after three passes": lambda it: _calls(_after(it, "pass", "pass", "pass")),
    "Dealer, after 8 (♠), pass, pass": lambda it: _calls(_after(it, "bid 8", "pass", "pass")),
    "An outbid player speaks again": _speaks_again,
    "Trump is named": _trump_is_named,
    "First lead": _first_lead,
}


def _comparison_rows() -> Iterator[list[str]]:
    games = [load(name) for name in TARNEEB]
    for question, probe in _PROBES.items():
        standard, *others = map(probe, games)
        yield [question, standard, *(it if it == standard else f"**{it}**" for it in others)]


def comparison() -> dict[str, str]:
    head = ["", *(f"[`{name}`](handbooks/{name}.md)" for name in TARNEEB)]
    rows = [head, ["---"] * len(head), *_comparison_rows()]
    lines = [
        "# The Tarneeb variants",
        "",
        "Each answer was found by playing the position under that variant. Bold ones differ from",
        f"standard Tarneeb. The variants combine freely with `--with`. {REBUILT} this page.",
        "",
        *(f"| {' | '.join(row)} |" for row in rows),
    ]
    return {"tarneeb-variants.md": "\n".join(lines) + "\n"}


def pages() -> dict[str, str]:
    handbooks = {name: text for game in GAMES for name, text in handbooks_of(game).items()}
    return handbooks | index() | comparison()
