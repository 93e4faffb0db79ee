"""Measures of points, stances, subjects and clusters."""
