"""Scoring pipelines on a collection, and showing the scores."""
