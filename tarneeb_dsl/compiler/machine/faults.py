"""What can go wrong in play, and where."""

from __future__ import annotations

from typing import Literal

from attrs import evolve, frozen

from tarneeb_dsl.diagnostics import Diagnostic, Label, Span

FaultKind = Literal[
    "invariant", "stuck", "clash", "endless_loop", "endless_deal", "endless_match", "undealt",
    "overfull", "overdealt", "no_case", "many_cases", "zero_division", "no_value", "not_one",
    "no_entry", "out_of_range", "other",
]  # fmt: skip
"""What sort of thing has gone wrong. Programs go by this, and never by a message's words."""


@frozen(eq=False)
class Site:
    """A place in the rules that can fail. `suspects` are the parts that may be to blame."""

    part: str
    span: Span
    problem: str = ""
    hint: str = ""
    suspects: tuple[Label, ...] = ()
    kind: FaultKind = "other"

    def saying(self, problem: str, hint: str = "", *suspects: Label) -> Site:
        return Site(self.part, self.span, problem, hint, suspects, self.kind)

    def of_kind(self, kind: FaultKind) -> Site:
        """The same site, for a fault of this kind."""
        return evolve(self, kind=kind)

    def diagnostic(self, blame: int = 0) -> Diagnostic:
        """`blame` has a bit set for each of the suspects that took part."""
        labels = tuple(label for bit, label in enumerate(self.suspects) if blame >> bit & 1)
        if self.kind == "clash" and labels:  # The site stands for every `if able` rule of a menu.
            return Diagnostic(self.problem, labels[0].span, self.hint, labels[1:])
        return Diagnostic(f"in {self.part}, {self.problem}", self.span, self.hint, labels)


class Fault(Exception):
    """The machine stopped at a site."""

    def __init__(self, site: Site, blame: int = 0) -> None:
        super().__init__(site.problem)
        self.site, self.blame = site, blame

    @property
    def diagnostic(self) -> Diagnostic:
        return self.site.diagnostic(self.blame)
