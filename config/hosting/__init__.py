"""Running a site: the server, start-up, health, logs, backups and the site's commands."""
