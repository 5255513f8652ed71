"""Who has played whom. There are no accounts, so a friendship is found from the matches."""
