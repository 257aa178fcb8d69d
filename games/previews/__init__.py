"""What a chat or a social network shows for a link to the site."""
