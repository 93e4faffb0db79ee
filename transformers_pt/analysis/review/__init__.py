"""An analysis while a person works on it: setting it up, editing its codes, checking it, and undoing."""
