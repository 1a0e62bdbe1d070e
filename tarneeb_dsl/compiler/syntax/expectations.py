"""Words for a token that the grammar did not expect."""

from __future__ import annotations

from lark import Token

from tarneeb_dsl.compiler.syntax.tokens import INDENTED, span_of
from tarneeb_dsl.diagnostics import HOW_TO_WIN, Mistake, Source, suggestion

_DESCRIBED = {
    "NAME": "a name",
    "NUMBER": "a number",
    "CARD": "a card",
    "STRING": "text in quotes",
    "_NL": "the end of the line",
    "$END": "the end",
    "_INDENT": "an indented line",
    "_DEDENT": "the end of the indented lines",
}
_OPERATORS = {
    *("+", "-", "*", "/", "&", "mod", "of", "otherwise", ".", "..", "(", "[", "step"),
    *("==", "!=", "<", "<=", ">", ">=", "in", "not", "is", "exists", "and", "or"),
}
_STARTS_A_VALUE = {"NAME", "NUMBER", "CARD", "(", "{", "-", "the", "not", "if", "lookup"}
_CODES = {"en", "ar", "fa"}
_WINNING = {"win", "wins", "lose", "loses"}
SHAPES = {
    "ruleset": "ruleset our_table extends tarneeb",
    "table": "table 4 seats, partners opposite",
    "deck": "deck 2..A",
    "joker": "joker red_joker = XH",
    "hands": "hands of 13",
    "option": "option target = 31 in 1..100",
    "kind": "kind strain: suit, NT",
    "add": "add NT to strain",
    "state": "state stake: int = 1",
    "place": "place widow: cards seen by nobody",
    "define": "define may_speak(s: seat) = not passed[s]",
    "case": "case kaboot of bidders_points overrides made when taken == 13: 16",
    "rule": "rule bids_rise on bid",
    "advice": "advice bid_low on bid",
    "score": "score bidders_points to bidders",
    "adjust": "adjust doubling of bidders_points: points * 2",
    "invariant": "invariant stake_is_positive: stake > 0",
    "move": "move bid(number in 7..13) is a call",
    "phase": "phase exchange after bidding",
    "effect": "effect clear_stake after bid",
    "remove": "remove rule bids_rise",
    "example": 'example "The dealer may equal the bid"',
    "ask": "ask dealer to call",
    "put": "put card on table[player]",
    "announce": "announce has_void[s] = hand[s] of H is empty",
    "deal": "deal 5, 4, 4 each from next(dealer)",
    "turns": "turns once from leader: ask player to play",
    "expect": "expect legal bid 8",
    "hand": "hand 0: AS KS 7H",
}


def unexpected(tokens: list[Token], position: int, expected: set[str], source: Source) -> Mistake:
    """The mistake of a token that the grammar does not allow here."""
    token = tokens[position]
    line = _line_of(tokens, position)
    span = span_of(token, source)
    keywords = {word for word in expected if word.isalpha() and word.islower()}
    found = f"`{token}`" if token.value and token.type != "STRING" else _DESCRIBED[token.type]
    if position == 0 and "rule" in expected:
        hint = suggestion(token.value, {*keywords, "ruleset", "module"})
        if "=" in (names := [other.value for other in tokens[:3]]) and not hint:
            hint = f"To change an option, write `replace option {names[names.index('=') - 1]} = …`."
        elif _WINNING.intersection(other.value for other in tokens):
            hint = HOW_TO_WIN
        elif token.value == "extends":
            hint = "Give the rules a name first: `ruleset our_table extends …`."
        hint = (
            hint or "Start with a word such as `rule`, `option`, `define`, `replace` or `example`."
        )
        return Mistake(f"a declaration cannot start with {found}", span, hint)
    if token.type == "_INDENT":
        return Mistake(
            "this line is indented further than the one above it",
            span,
            "Line it up with that line. To continue a long line, put it in brackets.",
        )
    first = line[0] if line else token
    if first.type == "NAME" and first is not token and first is not tokens[0]:
        if first.value in SHAPES and first.value not in ("expect", "hand"):
            return Mistake(
                f"`{first}` starts a declaration of its own",
                span_of(first, source),
                "Move this line to the first column.",
            )
        starters = {*INDENTED, *SHAPES}
        if first.value not in starters and (close := suggestion(first.value, starters - _CODES)):
            return Mistake(f"a line cannot start with `{first}`", span_of(first, source), close)
    listed = _listed(expected)
    problem = f"expected {listed}, not {found}" if listed else f"{found} cannot stand here"
    return Mistake(problem, span, _hint(token, line, expected, keywords))


def _line_of(tokens: list[Token], position: int) -> list[Token]:
    start = position
    while start and tokens[start - 1].type not in ("_NL", "_INDENT", "_DEDENT"):
        start -= 1
    return tokens[start:position]


def _listed(expected: set[str]) -> str:
    wanted = set(expected)
    if {"NUMBER", "("} <= wanted:
        wanted = wanted - _STARTS_A_VALUE | {"a value"}
    elif "*" in wanted:
        wanted = wanted - _OPERATORS or {"an operator"}
    named = sorted(_DESCRIBED.get(word, word if " " in word else f"`{word}`") for word in wanted)
    if len(named) > 6:
        return ""
    return named[0] if len(named) == 1 else f"{', '.join(named[:-1])} or {named[-1]}"


def _guess(found: str, type: str, words: list[str]) -> str:
    """What a writer who knows other languages, or plain English, most likely meant."""
    first, last = (words[0], words[-1]) if words else ("", "")
    is_in_brackets = words.count("(") > words.count(")")
    guesses = {
        HOW_TO_WIN: _WINNING.intersection([*words, found]) or (last, found) == ("end", "match"),
        "Write `x is none` for a value that is not there, and `not` to deny a condition.": (
            last == "no"
        ),
        "A set stands in braces: `{J, Q, K}`.": (last, found) == ("in", "[")
        or (found == "," and words[-3:-1] == ["in", "("]),
        "Numbers are whole. For one and a half, write `* 3 / 2`.": (last, type) == (".", "NUMBER"),
        "As a step, write `if …: step`. `then` and `else` are for values.": (
            (first, found) == ("if", "then")
        ),
        "Write it like `the {s in seats where …}`.": found == "for" and "the" in words,
        "Write `where` to pick some of them.": found == "if" and is_in_brackets and "for" in words,
        "Put braces round it: `the {s in seats where …}`.": found == "where" and not is_in_brackets,
        "A type is `int`, `bool`, `seat`, `team`, `card`, `cards` or `suit`.": (
            "state" in words[:2] and last == ":"
        ),
        "This belongs to one score. Write another like it for the other.": (
            first in ("adjust", "case") and words[-2:-1] == ["of"] and found in (",", "and")
        ),
        "A move joins a group of moves, as with `is a call`, or a phase asks for it: "
        "`phase name after some_phase: ask dealer to my_move`.": (
            first == "move" and found in ("after", "before", "during", "on", "when")
        ),
        "Name one phase or move. The end of a deal is `after scoring`.": (
            words[-2:] == ["after", "end"]
        ),
        "Separate them with commas.": ("extends" in words and found == "and")
        or (first in ("expect", "scores") and type == "NUMBER" and last.isdigit()),
        "A rule is `on` a move, and says which moves are legal. To change the score or the "
        "winner, write a `case`.": (first, found) == ("rule", "when") and "on" not in words,
    }
    return next((hint for hint, fits in guesses.items() if fits), "")


def _hint(token: Token, line: list[Token], expected: set[str], keywords: set[str]) -> str:
    words = [other.value for other in line if other.value != "replace"]
    last = words[-1] if words else ""
    if words[:1] in (["question"], ["option"]) and token.value in _OPERATORS:
        return "Put a condition in brackets here."
    if guess := _guess(token.value, token.type, words):
        return guess
    if token.value == "=" and "==" in expected:
        return "Write `==` to compare two values."
    if (last, token.value) in (("=", ">"), ("=", "<")):
        return f"Write `{token}=`."
    if token.value == "&" == last:
        return "Write `and`."
    if token.value in ("<", "<=", ">", ">=", "==") and "and" in expected:
        return "Join two comparisons with `and`, as in `7 <= number and number <= 9`."
    if token.type == "NUMBER" and expected == {"NAME"}:
        return "A name cannot start with a digit."
    if last == "is" and token.type in ("NUMBER", "CARD"):
        return "Write `==` to compare two values."
    if token.type == "NAME" and (close := suggestion(token.value, keywords)):
        return close
    if words and words[0] in _CODES:
        return f'Write `{words[0]} "…"`, or with several forms, `{words[0]} term "…", "…"`.'
    if words and words[0] in SHAPES:
        return f"Such a line looks like `{SHAPES[words[0]]}`."
    if line and line[0] == "replace":
        return "Say what kind of part it is, as in `replace option target = 41`."
    return ""
