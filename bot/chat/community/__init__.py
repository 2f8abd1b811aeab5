"""What players do together: rankings, the daily post and parties."""
