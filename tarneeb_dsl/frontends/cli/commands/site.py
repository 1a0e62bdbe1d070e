"""The command `site`: the web app as static files."""

from __future__ import annotations

import shutil
from pathlib import Path

import click

from tarneeb_dsl.errors import UsageError


@click.command("site")
@click.option("-o", "--output", metavar="DIR", required=True, help="The folder to write.")
def command(output: str) -> None:
    """Write the web app as static files, for any host. Building it needs Node.js."""
    from tarneeb_dsl.frontends.site.build import built_site

    folder = Path(output)
    try:
        is_earlier_site = (folder / "engine").is_dir() and (folder / "sw.js").is_file()
        if folder.exists() and not is_earlier_site and any(folder.glob("[!.]*")):
            hint = "Name a new or empty folder, or one that this command wrote."
            raise UsageError.saying(f"{folder} holds other files", hint)
        site = built_site(lambda step: click.echo(step, err=True))
        for named_by_content in ("assets", "engine"):
            shutil.rmtree(folder / named_by_content, ignore_errors=True)
        shutil.copytree(site, folder, dirs_exist_ok=True)
    except OSError as error:
        raise UsageError.saying(f"cannot write {folder}: {error.strerror or error}") from None
    click.echo(f"Wrote the web app to {folder}. Put that folder on any web host.")
