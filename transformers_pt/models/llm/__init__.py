"""A user's own language model, behind an OpenAI-compatible chat endpoint."""
