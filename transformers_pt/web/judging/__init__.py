"""The judging page of a study."""
