"""What the scripts beside this folder compute. It is not installed with the package."""
