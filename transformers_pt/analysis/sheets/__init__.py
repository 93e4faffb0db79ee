"""An edited sheet of labels, read back as decisions."""
