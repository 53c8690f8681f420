"""Regents, their servants and their successors."""
