"""Runs the main commands as on a plain Windows machine: cp1252, and a C compiler that fails.

It uses the tarneeb-dsl that is installed beside this Python, and runs on any system.
"""

import json
import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

HOUSE_RULE = "ruleset ours extends tarneeb\n\nreplace option target = 11 in 1..\n"


def run(line, typed=""):
    """The output of a command that must succeed, read as UTF-8."""
    print("tarneeb-dsl", ascii(line), flush=True)
    command = [sys.executable, "-m", "tarneeb_dsl", *line.split()]
    done = subprocess.run(command, input=typed.encode(), capture_output=True, timeout=300)
    if done.returncode or b"Traceback" in done.stderr:
        sys.exit(f"status {done.returncode}\n{done.stdout!a}\n{done.stderr!a}")
    return done.stdout.decode()


def use_a_plain_machine(folder):
    """Nothing is cached, pipes default to cp1252, and `CC` names a program that always fails."""
    compiler = folder / ("cc.bat" if sys.platform == "win32" else "cc")
    compiler.write_text("@exit /b 1\n" if sys.platform == "win32" else "#!/bin/sh\nexit 1\n")
    compiler.chmod(0o755)
    os.environ.update(
        CC=str(compiler),
        PATH=str(folder),
        XDG_CACHE_HOME=str(folder / "cache"),
        PYTHONIOENCODING="cp1252",
        # Outside Windows, these make a file that is opened with no encoding ASCII.
        LC_ALL="C",
        PYTHONCOERCECLOCALE="0",
        PYTHONUTF8="0",
    )


def check_commands():
    """Each result is looked at, since a `?` for every letter also has status 0."""
    Path("ours.rules").write_text(HOUSE_RULE, encoding="utf-8")
    assert "hokm" in run("list")
    assert "ok" in run("check ours.rules")
    run("new table --from hokm --lang fa")
    run("fmt --check table.rules")
    assert "طرنيب" in run("run ours.rules --seed 1 --lang ar --record match.json")
    assert json.loads(run("replay match.json --json"))["legal"]
    assert "حکم" in run("handbook hokm --lang fa")
    run("handbook tarneeb --lang ar -o book.html")
    assert "طرنيب" in Path("book.html").read_text(encoding="utf-8")
    assert "♠" in run("play tarneeb --save play.json", "باس\nquit\n")
    run("play --resume play.json", "quit\n")
    run("score tarneeb --save sheet.json", "٣\n٠\n٨\n٩\n")
    assert json.loads(run("score tarneeb --resume sheet.json --json"))["scores"] == [9, 0, 9, 0]
    study = json.loads(run("simulate hokm --deals 20 --seed 1 --jobs 2 --json"))
    assert study["deals"] == 20 and study["engine"] != "native"
    assert json.loads(run("verify hokm --effort 0.02 --json"))["ok"]
    assert "target" in run("diff tarneeb ours.rules --deals 1 --json")
    run("compile hokm -o library")
    if find_spec("typst"):
        run("handbook hokm --card -o card.pdf")
        assert Path("card.pdf").read_bytes().startswith(b"%PDF")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        use_a_plain_machine(Path(work))
        start = Path.cwd()
        os.chdir(work)
        try:
            check_commands()
        finally:
            os.chdir(start)
