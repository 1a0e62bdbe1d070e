"""Kernels: loops in C that are written once, and run with any rules on either fast engine."""
