"""How well the search bot plays. `python -m benchmarks.strength --help` lists the sections."""
