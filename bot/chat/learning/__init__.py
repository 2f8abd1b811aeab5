"""What the genie knows and learns: the codex, taught things, experience and flags."""
