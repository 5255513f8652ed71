"""What pages show beside a match."""
