"""The summary and the map of an analysis. A view runs no model."""
