"""Offers and agreements."""
