"""Matches on the web: stored, guarded, and pushed to whoever may see them."""
