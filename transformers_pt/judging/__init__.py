"""A study of one's own: its folder, its store of judgments, and the export of qrels."""
