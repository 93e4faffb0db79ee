"""Encoders and classifiers: texts in, arrays out. Each loads on first use and works through the cache."""
