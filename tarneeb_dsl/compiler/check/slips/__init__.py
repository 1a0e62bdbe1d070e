"""Warnings of slips: rules that load, but most likely do not say what their writer meant."""
