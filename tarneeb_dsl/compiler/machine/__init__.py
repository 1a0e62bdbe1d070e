"""The flat state machine that every engine runs."""
