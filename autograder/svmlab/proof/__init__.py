"""Prove the tests fair: the bank of answers, the pool of variants, mutants."""
