"""Prints procedures as C. The operations and macros that it uses are in `engines/kernels`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.layout import Layout
from tarneeb_dsl.engines.c.symbols import field, identifier, number
from tarneeb_dsl.engines.codegen import statements as s
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.recursion import with_deep_recursion

_VARIABLE = re.compile(r"\bv[0-9]+\b")
_DECLARED = re.compile(r" *Value (v[0-9]+) =")
_INDENT = "    "


class Printer:
    """Prints the procedures of one machine, each once, and after all that it uses."""

    def __init__(self, layout: Layout) -> None:
        self._regions = [region for region in layout.regions for _ in region.slots]
        self._tables: dict[tuple[int, ...], str] = {}
        self._names: dict[s.Procedure, str] = {}
        self._waiting: list[str] = []

    @with_deep_recursion
    def definitions(self, procedure: s.Procedure) -> str:
        """A procedure under its own name, after whatever it needs that is not yet printed."""
        self._define(procedure, procedure.name, "LOCAL")
        text, self._waiting = "\n\n".join(self._waiting), []
        return text

    def _define(self, procedure: s.Procedure, name: str, storage: str) -> None:
        self._names[procedure] = name
        parameters = {"s": "State *"}
        if procedure.has_context:
            parameters["c"] = "void *"
        if procedure.has_output:
            parameters["out"] = "Mask *"
        parameters |= {f"v{at}": "Value " for at in range(procedure.parameters)}
        head = ", ".join(kind + each for each, kind in parameters.items())
        unused = ", ".join(f"(void){each}" for each in parameters)
        lines = _without_warnings([f"{_INDENT}{unused};", *self._indented(procedure.body)])
        self._waiting.append("\n".join([f"{storage} Value {name}({head}) {{", *lines, "}"]))

    def _call(self, procedure: s.Procedure, operands: Iterable[m.Expr], out: str = "out") -> str:
        if procedure not in self._names:
            name = f"{identifier(procedure.name, 'define')}_f{len(self._names)}"
            self._define(procedure, name, "INLINE" if procedure.inline else "LOCAL inline")
        given = ["s"]
        if procedure.has_context:
            given.append("c")
        if procedure.has_output:
            given.append(out)
        return f"{self._names[procedure]}({', '.join([*given, *map(self._value, operands)])})"

    def _indented(self, body: s.Body) -> list[str]:
        return [_INDENT + line for statement in body for line in self._lines(statement)]

    def _lines(self, statement: s.Statement) -> Iterator[str]:
        value = self._value
        match statement:
            case s.Declare(variable, initial):
                yield f"Value {value(variable)} = {value(initial)};"
            case s.Assign(target, new):
                yield f"{value(target)} = {value(new)};"
            case s.Output(index, new):
                yield f"out[{value(index)}] = (Mask){value(new)};"
            case s.Group(body):
                # Variables have names of their own, so braces would add nothing.
                yield from (line for inner in body for line in self._lines(inner))
            case s.When(condition, then, otherwise, is_rare):
                test = f"RARELY({value(condition)})" if is_rare else value(condition)
                yield from (f"if ({test}) {{", *self._indented(then))
                if otherwise:
                    yield from ("} else {", *self._indented(otherwise))
                yield "}"
            case s.While(condition, body):
                yield from (f"while ({value(condition)}) {{", *self._indented(body), "}")
            case s.Switch(key, cases):
                yield f"switch ({value(key)}) {{"
                for case, body in cases.items():
                    yield from (f"case {case}: {{", *self._indented(body), "}")
                yield "}"
            case s.Label(name):
                yield f"{name}:;"
            case s.Goto(label):
                yield f"goto {label};"
            case s.Return(result):
                yield f"return {value(result)};"
            case s.FailIf(condition, site, blame):
                failing = f"fail(s, {value(site)}, {value(blame)})"
                yield f"if (RARELY({value(condition)})) return {failing};"
            case s.ReturnIfFaulted():
                yield "if (RARELY(s->fault)) return FAULT;"
            case s.Call(procedure, operands, result):
                call = self._call(procedure, operands)
                yield f"Value {value(result)} = {call};" if result else f"{call};"
            case s.Hook(function, arguments):
                yield f"{function}({', '.join(['c', 's', *map(self._argument, arguments)])});"
            case s.Choose(menu, stuck, function, action):
                finding = self._call(menu, [stuck], "open.lane")
                yield "{"
                yield f"{_INDENT}Actions open;"
                yield f"{_INDENT}if (RARELY({finding})) return FAULT;"
                yield f"{_INDENT}{value(action)} = {function}(c, s, &open);"
                yield "}"

    def _argument(self, argument: m.Expr | s.Array | s.Address) -> str:
        if isinstance(argument, s.Array):
            return f"(const Value[]){{{', '.join(map(self._value, argument.values)) or 0}}}"
        if isinstance(argument, s.Address):
            return f"&{self._value(argument.slot)}"
        return self._value(argument)

    def _value(self, expr: m.Expr) -> str:
        match expr:
            case m.Const(constant):
                return "NONE" if constant == NONE else number(constant)
            case m.Local(variable):
                return f"v{variable}"
            case m.Op(name, operands):
                function = name if name.startswith("bad_") else f"op_{name}"
                return f"{function}({', '.join(map(self._value, operands))})"
            case m.Pick(values, index, low, default):
                at = f"position({self._value(index)}, {number(low)}, {len(values)})"
                return f"{self._table((*values, default))}[{at}]"
        assert isinstance(expr, m.Load), expr
        return self._slot(expr)

    def _slot(self, slot: m.Load) -> str:
        """Each region is an array of its own, so the compiler knows that two never overlap."""
        region = self._regions[slot.base]
        terms = [str(slot.base - region.base)] if slot.base > region.base else []
        if slot.index:
            terms.append(self._value(slot.index))
        return f"s->{field(region)}[{' + '.join(terms) or 0}]"

    def _table(self, values: tuple[int, ...]) -> str:
        if values not in self._tables:
            name = self._tables[values] = f"TABLE_{len(self._tables)}"
            kind, listed = f"int{s.narrowest_bits(values)}_t", ", ".join(map(number, values))
            self._waiting.append(f"LOCAL const {kind} {name}[] = {{{listed}}};")
        return self._tables[values]


def _without_warnings(lines: list[str]) -> list[str]:
    """Marks as unused each variable that nothing reads."""
    reads = Counter(_VARIABLE.findall("\n".join(lines)))
    reads.subtract(re.findall(r"\b(v[0-9]+) = ", "\n".join(lines)))
    declared = (_DECLARED.match(line) for line in lines)
    return [
        f"{line} (void){found[1]};" if found and not reads[found[1]] else line
        for line, found in zip(lines, declared, strict=True)
    ]
