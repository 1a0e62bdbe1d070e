from typing import Literal, get_args

import pytest
from attrs import frozen

from tarneeb_dsl.app import api
from tarneeb_dsl.app.json_messages import kind_of
from tools.message_types import RECEIVED, SENT, typescript


@frozen
class Answer:
    counts: dict[str, tuple[int | None, ...]]
    note: str = ""


@frozen
class Question:
    seat: int
    language: str = "en"
    kind: Literal["ask"] = "ask"


@frozen
class Unsendable:
    cards: set[int]


def test_only_what_is_sent_may_leave_out_a_default_and_never_its_kind():
    lines = {line.strip() for line in typescript({"Q": Question}, {"A": Answer}).splitlines()}
    assert {
        "readonly seat: number;",
        "readonly language?: string;",
        'readonly kind: "ask";',
        "readonly counts: Readonly<Record<string, ReadonlyArray<number | null>>>;",
        "readonly note: string;",
    } <= lines


def test_a_type_that_json_lacks_is_refused():
    with pytest.raises(TypeError, match="cannot hold"):
        typescript({"U": Unsendable}, {})


def test_every_message_of_the_application_has_a_type():
    text = typescript(SENT, RECEIVED)
    for message in (*get_args(api.Request), *get_args(api.Reply)):
        assert f'readonly kind: "{kind_of(message)}";' in text
