"""The Django project and the `mastermind` command."""

import games  # noqa: F401  # it makes this package's old module paths importable too

__version__ = "1.0.0"
