"""Provinces, holdings and what is built or befalls there."""
