"""From decisions on some comments to better labels for the others, with no encoder."""
