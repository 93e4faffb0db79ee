"""The experiments of Dumani et al. 2021, section 5."""
