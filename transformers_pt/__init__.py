"""Frame-oriented summaries of online debates, as PyTerrier pipelines."""
