"""From merged declarations to a rulebook: names, types, order and secrecy are checked here."""
