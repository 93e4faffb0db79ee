"""The searchable store of comments: building it, and the transformers that read it."""
