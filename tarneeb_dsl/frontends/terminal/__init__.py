"""A person against bots. What the screen shows comes from the rules' displays, tells and terms."""
