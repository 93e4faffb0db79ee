"""A study of one's own: its folder, its store of judgments, the judging page, and the export of qrels."""
