"""Spies and plots."""
