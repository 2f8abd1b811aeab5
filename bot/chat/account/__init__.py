"""What belongs to one player: profile, settings, linking and privacy."""
