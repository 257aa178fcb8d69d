"""Where Django looks for the site's commands."""
