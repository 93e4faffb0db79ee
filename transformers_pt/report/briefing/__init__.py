"""A briefing of about two pages. `content` says what is in it, and it is drawn as a page or for Word."""
