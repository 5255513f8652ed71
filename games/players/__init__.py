"""What one player has played, read across matches."""
