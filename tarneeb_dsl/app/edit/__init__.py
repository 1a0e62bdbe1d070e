"""Editing rules: what the language server and the browser's editor can ask."""
