"""What finished games leave behind: results, bests, profiles and replays."""
