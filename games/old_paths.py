"""Keeps what a released version offered importable from where it was then.

An old module path gives the very same module object as the new one. The project itself uses only
the new paths.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

# On the left, a module's old path; or a module's present path, a colon, and a name that left it.
MOVED = {
    "games.commits": "games.storage.group_commit",
    "games.consumer": "games.sockets.consumer",
    "games.database": "games.storage.database",
    "games.handshake": "games.sockets.handshake",
    "games.lesson": "games.pages.rule_examples",
    "games.links": "games.pages.links",
    "games.meter": "games.computer.meter",
    "games.moves": "games.match.commands",
    "games.network": "games.pages.lan_address",
    "games.peers": "games.delivery.peers",
    "games.records": "games.players.solo_stats",
    "games.redis_peers": "games.delivery.redis_peers",
    "games.reviews": "games.computer.reviews",
    "games.rivalry": "games.players.rivalry",
    "games.rooms": "games.delivery.rooms",
    "games.shelf": "games.players.match_list",
    "games.signals": "games.play.hooks",
    "games.statements": "games.storage.sql",
    "games.store": "games.storage.store",
    "games.table": "games.match.table",
    "games.talk": "games.play.chat",
    "games.texts": "games.match.labels",
    "games.thinking": "games.computer.pool",
    "games.traces": "games.storage.wal",
    "games.upkeep": "games.jobs",
    "games.visibility": "games.match.visibility",
    "games.words": "games.match.user_text",
    "games.writer": "games.play.writer",
    "mastermind_site.connections": "mastermind_site.hosting.connections",
    "mastermind_site.handler": "mastermind_site.hosting.handler",
    "mastermind_site.preparation": "mastermind_site.hosting.preparation",
    "mastermind_site.proxy": "mastermind_site.hosting.proxy",
    "mastermind_site.serve": "mastermind_site.hosting.serve",
    "mastermind_site.server": "mastermind_site.hosting.server",
    "mastermind_site.storage": "mastermind_site.hosting.static_files",
    "games.background:see_through": "games.runtime",
    "games.background:spawn": "games.runtime",
    "games.background:stop_all": "games.runtime",
    "games.computer:RETRY_SECONDS": "games.computer.opponent",
    "games.computer:prod": "games.computer.opponent",
    "games.computer:resume": "games.computer.opponent",
    "games.jobs:start": "games.runtime",
    "games.jobs:stop": "games.runtime",
    "games.limits:Allowance": "games.limits.rates",
    "games.limits:charge_for_command": "games.limits.rates",
    "games.limits:charge_for_new": "games.limits.rates",
    "games.limits:charge_for_request": "games.limits.rates",
    "games.limits:check_crowd": "games.limits.socket_caps",
    "games.limits:client_of": "games.limits.clients",
    "games.limits:count_socket": "games.limits.socket_caps",
    "games.limits:in_lane": "games.limits.lanes",
    "games.limits:too_large": "games.limits.sizes",
    "games.match.user_text:explain": "games.match.labels",
    "games.play.chat:OPEN_HOLE": "games.play.drafts",
    "games.play.chat:draft": "games.play.drafts",
    "games.play.chat:draft_wanted": "games.play.drafts",
    "games.sockets.consumer:CLOSE_CODES": "games.sockets.base",
    "games.storage.store:REMEMBERED": "games.storage.cache",
    "games.views.home:forget": "games.views.player",
    "games.views.site:manifest": "games.views.app",
}
_LOST_NAMES = {old.partition(":")[0] for old in MOVED if ":" in old}


def install() -> None:
    sys.meta_path.insert(0, _Finder())
    vars(sys.modules["games"])["__getattr__"] = _moved_module


def _moved_module(name: str) -> ModuleType:
    """For `games.store` after only `import games`, which worked once Django had loaded it."""
    if f"games.{name}" in MOVED:
        return import_module(f"games.{name}")
    raise AttributeError(f"module 'games' has no attribute {name!r}")


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _MovedModule(name, ""))
        if name in _LOST_NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _ModuleWithMovedNames(name, spec.origin)
            return spec
        return None


class _MovedModule(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever `sys.modules` holds afterwards.
        sys.modules[self.name] = import_module(MOVED[self.name])


class _ModuleWithMovedNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = self._moved_name
        super().exec_module(module)

    def _moved_name(self, name: str) -> object:
        if name == "__all__":  # for `import *`
            left = [old.partition(":")[2] for old in MOVED if old.startswith(f"{self.name}:")]
            return [*(own for own in vars(sys.modules[self.name]) if own[0] != "_"), *left]
        if home := MOVED.get(f"{self.name}:{name}"):
            return resolve_name(f"{home}:{name}")
        raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
