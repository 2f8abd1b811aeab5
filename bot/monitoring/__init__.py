"""What an operator can see of a running bot: its health, and counts and timings."""
