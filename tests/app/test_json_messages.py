from typing import Literal

import pytest
from attrs import Factory, frozen

from tarneeb_dsl.app.json_messages import BadMessage, from_json, to_json


@frozen
class Point:
    x: int
    label: str | None = None


@frozen
class Line:
    points: tuple[Point, ...]
    marks: dict[str, str | int | bool | None] = Factory(dict)
    end: Point | None = None
    kind: Literal["line"] = "line"


@frozen
class Dot:
    size: float
    shade: Literal["dark", "light"] = "dark"
    kind: Literal["dot"] = "dot"


def test_a_message_comes_back_as_it_went():
    line = Line((Point(1, "a"),), {"on": True, "n": 1, "none": None}, Point(2))
    assert to_json(line)["points"] == [{"x": 1, "label": "a"}]
    assert from_json(to_json(line), Line | Dot) == line
    assert from_json({"kind": "dot", "size": 2}, Line | Dot) == Dot(2)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ([], 'message should be an object with a "kind", not []'),
        ({"kind": "lime"}, "Did you mean `line`?"),
        ({"kind": "line"}, "message.points is missing"),
        ({"kind": "line", "points": "ab"}, "message.points should be a list, not 'ab'"),
        ({"kind": "line", "points": [3]}, "message.points[0] should be an object, not 3"),
        ({"kind": "line", "points": [{"x": "1"}]}, "points[0].x should be a whole number"),
        ({"kind": "line", "points": [{"x": True}]}, "points[0].x should be a whole number"),
        ({"kind": "line", "points": [{"x": 1, "y": 2}]}, "points[0] has no field 'y'"),
        ({"kind": "line", "points": [{"x": 1, "label": 2}]}, "label should be a string or null"),
        ({"kind": "line", "points": [], "marks": []}, "message.marks should be an object"),
        ({"kind": "line", "points": [], "marks": {"a": []}}, "message.marks['a'] should be a"),
        ({"kind": "line", "points": [], "end": {}}, "message.end.x is missing"),
        ({"kind": "dot", "size": 1, "shade": "red"}, "should be 'dark' or 'light', not 'red'"),
    ],
)
def test_a_bad_message_is_refused_with_the_field_and_the_cause(data, said):
    with pytest.raises(BadMessage) as raised:
        from_json(data, Line | Dot)
    assert said in str(raised.value)
