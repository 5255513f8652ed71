"""Changes a module's figures as it is imported, so before anything has copied them."""

import sys
from importlib.machinery import PathFinder


class _Finder:
    def __init__(self, changes):
        self.changes = changes

    def find_spec(self, name, path, target=None):
        if name not in self.changes:
            return None
        spec = PathFinder.find_spec(name, path)
        load = spec.loader.exec_module

        def load_and_change(module):
            load(module)
            for figure, value in self.changes[name].items():
                getattr(module, figure)  # fails if it has been renamed
                setattr(module, figure, value)

        spec.loader.exec_module = load_and_change
        return spec


def change(changes):
    """`changes` maps a module's name to its new figures."""
    sys.meta_path.insert(0, _Finder(changes))
