"""Runs an entailment model from its published weights. Only this package needs the `models` extra."""
