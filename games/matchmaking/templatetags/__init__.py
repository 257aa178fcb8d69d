"""Tags that show the daily on other apps' pages."""
