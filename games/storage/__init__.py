"""Keeping matches in the database."""
