"""Players that are programs. A bot gets its view and the legal moves, and nothing else."""
