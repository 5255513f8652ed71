"""Getting messages to the open sockets, in this process and in others."""
