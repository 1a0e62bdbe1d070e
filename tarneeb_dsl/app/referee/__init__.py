"""Records on disk: reads them, finds their rules, and reports what the referee finds."""
