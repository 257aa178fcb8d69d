"""Where Django looks for `tercet verify`."""
