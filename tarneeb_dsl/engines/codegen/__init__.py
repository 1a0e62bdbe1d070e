"""Turns a machine into plain procedures, which the C and WebAssembly back ends both print."""
