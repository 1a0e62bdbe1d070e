import json
import re

from tarneeb_dsl.frontends.site import build
from tests.support import ROOT, command


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Sami,")
    result = command("site", "-o", str(tmp_path))
    assert result.exit_code != 0 and "holds other files" in result.output
    assert [path.name for path in tmp_path.iterdir()] == ["letter.txt"]


def test_without_node_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(build, "cached", lambda name, key, make: make(tmp_path))
    result = command("site", "-o", str(tmp_path / "site"))
    assert result.exit_code != 0 and "Install Node.js" in result.output


def test_an_earlier_site_is_replaced_and_the_owners_files_stay(tmp_path, monkeypatch):
    def write_version(version):
        site = tmp_path / version
        for name in ("sw.js", f"assets/{version}.js", f"engine/{version}.gzip"):
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_text(version)
        monkeypatch.setattr(build, "built_site", lambda say: site)
        assert command("site", "-o", str(tmp_path / "out")).exit_code == 0

    write_version("old")
    (tmp_path / "out" / "CNAME").write_text("cards.example")
    write_version("new")
    left = sorted(path.name for path in (tmp_path / "out").rglob("*") if path.is_file())
    assert left == ["CNAME", "new.gzip", "new.js", "sw.js"]


def test_the_lock_file_names_no_registry():
    packages = json.loads((ROOT / "web/package-lock.json").read_bytes())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []


def test_each_icon_that_the_page_names_exists():
    web = ROOT / "web"
    texts = (web / "index.html").read_text("utf-8") + (web / "public/manifest.json").read_text(
        "utf-8"
    )
    icons = set(re.findall(r"icon[-\d]*\.(?:png|svg)", texts))
    assert icons == {path.name for path in web.glob("public/icon*")}
