"""A user's language model as the coder: it names the found codes, and gives each comment its own."""
