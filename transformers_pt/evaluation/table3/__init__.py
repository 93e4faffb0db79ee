"""Table 3 of Syed et al. 2023, for any pipelines and collection."""
