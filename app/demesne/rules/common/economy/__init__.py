"""Income, upkeep and trade."""
