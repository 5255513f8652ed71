"""The Django app: matches, and the pages, API and sockets through which they are played."""
