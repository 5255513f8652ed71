"""What the host's commands read: `stats`, `find`, `erase` and `delete`."""
