"""Who a player is, which seats they hold, and what they have played."""
