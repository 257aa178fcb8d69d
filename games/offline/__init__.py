"""Installing the site on a device, and the game that needs no server."""
