"""Builds the web app as static files: Vite's output, and the Python that runs in the browser."""
