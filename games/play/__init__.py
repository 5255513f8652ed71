"""Changing a match: the one writer, and the chat and drafts beside it."""
