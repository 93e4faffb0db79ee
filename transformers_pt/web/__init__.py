"""One local server, with the review page and the judging page."""
