"""The review page: set up, themes, check and brief."""
