"""Chat in any place that a higher app offers, reports, and what moderators do about them."""
