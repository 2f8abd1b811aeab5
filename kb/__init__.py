"""The facts, and the code that compiles, checks and evaluates them."""
