"""Tables and all queries."""
