"""What the solver does for players: an opponent, the maker's meter and reviews."""
