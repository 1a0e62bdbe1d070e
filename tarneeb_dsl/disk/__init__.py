"""The adapters that read and write files. Nothing below them does."""
