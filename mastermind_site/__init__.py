"""The Django project and the `mastermind` command."""

__version__ = "1.0.0"
