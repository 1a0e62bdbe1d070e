"""Refereeing: reads the text of records, and reports what the referee finds."""
