"""The operator's commands: `doctor`, `db`, `forgive`, `avatar` and `kb review`."""
