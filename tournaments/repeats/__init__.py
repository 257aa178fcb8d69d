"""Events that come again: copies, series, and the site's standing arena."""
