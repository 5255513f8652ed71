"""Running the site. Nothing outside this package imports Daphne, Twisted or autobahn."""
