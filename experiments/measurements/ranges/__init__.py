"""How often the ranges of counts hold: unchecked, and after a random check."""
