"""What every stage shares: cards, types, spelling and chance. Every value is an integer."""
