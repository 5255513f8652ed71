"""Reasoning about codes, in NumPy. It is given rules and keyed rows, never a hidden code."""
