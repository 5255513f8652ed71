"""Measurements. They take minutes and depend on the machine, so they are not tests."""
