"""What a deal costs to enter as a score sheet grows. Run `python -m benchmarks.long_sheet`."""

import json
import statistics
import time

from tarneeb_dsl.app.api import Application
from tarneeb_dsl.app.score import opening, report, saving
from tarneeb_dsl.loading import load_ruleset

DEALS = (10, 50, 200)
AROUND = 5
OPTIONS = {"target": 100_000}
ANSWERS = ("0", "8", "9")


def typed_deal():
    """Typed in `score`: three answers, the lines shown, and the text to save."""
    session = opening.new_session(load_ruleset("tarneeb", options=OPTIONS), "en", [])
    session.answer("0")

    def enter():
        for text in ANSWERS:
            session.question()
            session.answer(text)
        list(report.scores(session.sheet.rows[-1], session.wording))
        list(report.totals(session.sheet, session.wording, 12))
        saving.written(session.sheet, session.wording, session.details)

    return enter


def deal_by_json():
    """By JSON, as in the web app: three requests, each answered with the whole sheet."""
    app = Application()

    def send(kind, **fields):
        app.handle_json(json.dumps({"kind": f"score.{kind}", "session": "s", **fields}))

    send("start", rules={"names": ["tarneeb"], "options": OPTIONS})
    send("answer", text="0")
    return lambda: [send("answer", text=text) for text in ANSWERS]


def milliseconds_at_each_size(enter):
    """The median processor time of the deals around each of `DEALS`."""
    times = []
    for _ in range(DEALS[-1] + AROUND):
        start = time.process_time()
        enter()
        times.append(1000 * (time.process_time() - start))
    return [statistics.median(times[deal - AROUND : deal + AROUND]) for deal in DEALS]


if __name__ == "__main__":
    print("| A deal of Tarneeb | " + " | ".join(f"Deal {deal}" for deal in DEALS) + " |")
    print("|---|" + "--:|" * len(DEALS))
    for way in (typed_deal, deal_by_json):
        figures = (f"{it:.1f} ms" for it in milliseconds_at_each_size(way()))
        print(f"| {way.__doc__.rstrip('.')} | {' | '.join(figures)} |")
