"""The two libraries as tests drive them. Each gives the transcripts of `transcripts.py`."""

import json
import re
import shutil
from pathlib import Path

import cffi
import pytest

from tarneeb_dsl.engines.c.library import compiler
from tests.export.support import compile_into, run, saved, written

STRICT = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="it needs Node")


class CLibrary:
    """The C library, loaded by the declarations in its own header."""

    def __init__(self, folder, rules):
        self.name = name = written(folder, rules)
        run(*compiler(), *STRICT, "-O0", "-shared", "-fPIC", f"{name}.c", "-o", "a.so", cwd=folder)
        header = (folder / f"{name}.h").read_text(encoding="ascii")
        header = re.sub(r"#ifdef __cplusplus.*?#endif", "", header, flags=re.S)
        header = header.replace("(-2)", "-2")
        self.ffi = cffi.FFI()
        self.ffi.cdef(re.sub(r"#(?!define \w+ -?\d).*", "", header))
        self._lib = self.ffi.dlopen(str(folder / "a.so"))
        self.game, self.deals = self.ffi.new(f"{name}_game *"), None

    def __getattr__(self, name):
        return getattr(self._lib, f"{self.name.upper() if name.isupper() else self.name}_{name}")

    def text(self, pointer):
        return self.ffi.string(pointer).decode()

    def moves(self):
        moves = self.ffi.new("int[]", self.MAX_MOVES)
        listed = moves[0 : self.legal_moves(self.game, moves)]
        return [self.text(self.move_text(it)) for it in listed]

    def json_of(self, function, *arguments):
        text = self.ffi.new("char[]", function(self.game, *arguments, self.ffi.NULL, 0) + 1)
        function(self.game, *arguments, text, len(text))
        return json.loads(self.text(text))

    def seen_by(self, seat):
        return self.json_of(self.view, seat)

    def spellings_of(self, texts):
        moves = (self.read_move(text.encode()) for text in texts)
        return [self.text(self.move_text(it)) if it >= 0 else None for it in moves]

    def transcripts(self, scripts):
        return [self._transcript(script) for script in scripts]

    def _transcript(self, script):
        self._start(**script["settings"])
        entries, made = [self._entry(0, {})], []
        for step in script["steps"]:
            refused = {move: self._refusing(move) for move in step["asked"]}
            result = self.apply(self.game, move := self.read_move(step["move"].encode()))
            if result == self.FAULTY:
                entries.append({"fault": self.text(self.fault(self.game))})
                break
            assert result == self.OK
            made.append(move)
            entries.append(self._entry(len(entries), refused))
        return [*entries, self.json_of(self.record, made, len(made))]

    def _start(self, seed, dealer=-1, scores=None, deals=()):
        null = self.ffi.NULL
        number, key = (0, bytes.fromhex(seed)) if isinstance(seed, str) else (seed, null)
        self.deals = self.ffi.new(f"{self.name}_fixed_deal[]", list(map(self._fixed, deals)))
        given = (number, key, dealer, scores or null, self.deals, len(deals))
        assert self.new_game_with(self.game, *given) == self.OK

    def _fixed(self, deal):
        cards = (card for pile in (*deal["hands"], deal["stock"]) for card in pile)
        return len(deal["hands"][0]), [self.read_card(card.encode()) for card in cards]

    def _refusing(self, move):
        rules, number = [], self.read_move(move.encode())
        while rule := self.refused_by(self.game, number, len(rules)):
            rules.append(self.text(rule))
        return rules

    def _by_seat(self, function):
        function(self.game, numbers := self.ffi.new("int32_t[]", self.SEATS))
        return list(numbers)

    def _entry(self, number, refused):
        viewers, turn = [*range(self.SEATS), self.SPECTATOR], self.turn(self.game)
        return {
            "refused": refused,
            "turn": turn if turn >= 0 else None,
            "legal": self.moves(),
            "scores": self._by_seat(self.scores),
            "winners": [seat for seat in range(self.SEATS) if self.winners(self.game) >> seat & 1],
            "seating": self._by_seat(self.seating),
            "view": self.seen_by(viewers[number % len(viewers)]),
            "events": [self.json_of(self.events, seat) for seat in viewers],
        }


class JsPackage:
    """The npm package, under Node."""

    def __init__(self, folder, rules):
        compile_into(folder, rules, "--target", "js")
        shutil.copy(Path(__file__).with_name("transcript.mjs"), folder)
        self.folder = folder

    def evaluate(self, expression, given=None):
        """The value of an expression, in which `rules` is the package."""
        program = f"""
            import * as rules from "./index.js";
            import {{ transcript }} from "./transcript.mjs";
            const given = JSON.parse({json.dumps(json.dumps(given))});
            console.log(JSON.stringify({expression}));
        """
        return json.loads(run("node", saved(self.folder, program, "main.mjs"), cwd=self.folder))

    def spellings_of(self, texts):
        return self.evaluate("given.map(rules.readMove)", texts)

    def transcripts(self, scripts):
        return self.evaluate("given.map(transcript)", scripts)
