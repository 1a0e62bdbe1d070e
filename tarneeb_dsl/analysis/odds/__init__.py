"""The probability of a condition on a fresh deal: counted where it can be, and else sampled."""
