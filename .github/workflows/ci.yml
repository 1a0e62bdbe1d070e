name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  commands:
    name: Commands on ${{ matrix.system }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    steps:
      - name: Keep line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install ".[pdf]" pytest pytest-asyncio
      - name: Run the main commands with a code page and no compiler
        run: python .ci/main_commands.py
      - name: Simulate on the fastest engine that this system has
        run: tarneeb-dsl simulate tarneeb --deals 1000
      - name: Test what depends on the system
        run: >-
          python -m pytest tests/model/test_secret_key.py tests/games/test_keys.py
          tests/disk/test_saves.py tests/disk/test_outputs.py tests/disk/test_strangers_files.py
        env:
          PYTHONUTF8: "1"

  everything:
    name: Every check, on Linux
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
