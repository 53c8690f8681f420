"""Spells and what powers them."""
