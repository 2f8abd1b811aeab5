"""Everything with I/O: the conversation, its storage, the platforms and the command line."""
