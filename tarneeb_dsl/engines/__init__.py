"""What runs a machine. The interpreter defines the language, and the others are faster."""
