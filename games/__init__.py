"""The Django app: matches, and the pages, API and sockets through which they are played."""

from games import old_paths

old_paths.install()
