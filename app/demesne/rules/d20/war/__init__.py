"""Troops, ships and wars."""
