"""Long jobs that report progress and can be stopped: `verify`, `diff` and simulations."""
