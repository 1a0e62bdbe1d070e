"""Rules past each limit, and what their refusal must say."""

HEAD = "ruleset ours extends tarneeb\n"


def lines(template, count):
    return "".join(template.format(n=n, m=n + 1) for n in range(count))


USED = "rule r on bid must d0 > 0\n"
OVERSIZED = {
    "file": ("#" * 1_000_001, "larger than the limit"),
    "brackets": (f"define d = {'(' * 50_000}1{')' * 50_000}", "nested more than 200"),
    "a long sum": (f"define d = {'+'.join('1' * 50_000)}", "nested more than 200"),
    "negations": (f"define d = {'not ' * 50_000}true", "nested more than 200"),
    "blocks": (
        "phase p after bidding\n"
        + "".join(" " * n + "if true\n" for n in range(1, 500))
        + " " * 500
        + "void deal",
        "nested more than 200",
    ),
    "defines, top first": (lines("define d{n} = d{m}\n", 3000) + "define d3000 = 1", "200 deep"),
    "defines, bottom first": ("define d0 = 1\n" + lines("define d{m} = d{n}\n", 3000), "200 deep"),
    "doubling defines": (
        lines("define d{n} = d{m} + d{m}\n", 35) + "define d35 = standing\n" + USED,
        "20,000,000 steps",
    ),
    "doubling constants": (
        lines("define d{n}(k: int) = d{m}(2 * k) - d{m}(2 * k + 1)\n", 28)
        + "define d28(k: int) = k\noption o = d0(1)",
        "steps",
    ),
    "nested sets": (
        "define d0 = " + lines("sum(", 6) + "1" + lines(" for c{n} in deck)", 6) + "\n" + USED,
        "20,000,000 steps",
    ),
    "a long range": ("define d0 = sum(n for n in 1..1000000000)\n" + USED, "steps"),
    "phases, top first": (
        "phase p after bidding: p0\n" + lines("phase p{n}: p{m}\n", 3000) + "phase p3000: end deal",
        "200 deep",
    ),
    "phases, bottom first": (
        "phase p0: end deal\n"
        + lines("phase p{m}: p{n}\n", 3000)
        + "phase p after bidding: "
        + ", ".join(f"p{n}" for n in range(0, 3000, 30)),
        "200 deep",
    ),
    "doubling phases": (
        "phase p after bidding: p0\n" + lines("phase p{n}: p{m}, p{m}\n", 35) + "phase p35",
        "written out",
    ),
    "state": (lines("state s{n}[card]: int\n", 400), "20,000 values"),
    "one range of moves": ("move m(n in 1..1000000000) is a call", "20,000 different moves"),
    "a product of moves": ("move m(a in deck, b in deck, c in deck) is a call", "20,000 different"),
    "a sum of moves": (lines("move m{n}(n in 1..19000) is a call\n", 2000), "20,000 different"),
    "rules times moves": (
        "move m(a in 1..19000) is a call\n"
        + lines("rule r{n} on m must a != standing + {n}\n", 2000),
        "written out",
    ),
    "named values": (lines("add V{n} to strain\n", 100), "63 named values"),
    "cases": (lines("case c{n} of taken when standing == {n}: 1\n", 100), "60 cases"),
    "seats": ("replace table 1000000 seats, each alone", "1 to 12 seats"),
    "mistakes": (lines("define d{n} = unknown{n}\n", 5000), "more mistakes"),
    "syntax mistakes": (lines("define d{n} = = \n", 5000), "more mistakes"),
}
