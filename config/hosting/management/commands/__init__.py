"""The commands for running a site: `tercet serve`, `tercet backup` and the rest."""
