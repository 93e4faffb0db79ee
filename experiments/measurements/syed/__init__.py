"""The experiments of Syed et al. 2023."""
