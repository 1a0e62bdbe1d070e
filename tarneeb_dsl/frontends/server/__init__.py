"""The web server of `tarneeb-dsl serve`."""
