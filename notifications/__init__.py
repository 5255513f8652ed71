"""Web Push: telling a player who is away that a match wants them."""
