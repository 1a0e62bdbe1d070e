"""Runs the command line, for `python -m tarneeb_dsl`."""

from tarneeb_dsl.frontends.cli.main import main

main()
