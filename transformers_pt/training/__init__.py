"""Fitting the weights that the project ships, or a user's own."""
