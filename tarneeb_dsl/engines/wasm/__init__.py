"""The WebAssembly back end, which needs no compiler."""
