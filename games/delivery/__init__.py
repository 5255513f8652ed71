"""Getting news to sockets, in this process and in others."""
