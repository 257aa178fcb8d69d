"""Keeps every module path of every release importable, wherever its code is now.

Tercet's own code uses only the new paths. The root package of each app calls `install`, so this
file must stay free of Django and of the apps.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, Final

# A released module, and the modules that have its names now. With one of those, the old path gives
# that very module. A module that still exists is listed with wherever some of its names went.
MOVED: Final[dict[str, list[str]]] = {
    "accounts.access": ["accounts.receivers"],
    "accounts.names": ["accounts.friendly_names"],
    "accounts.sockets": ["accounts.handshake", "config.retired"],
    "accounts.views": ["config.retired"],
    "config.address": ["config.common.address"],
    "config.api": ["config.common.api"],
    "config.api.docs": ["config.common.api.docs"],
    "config.api.errors": ["config.common.api.errors"],
    "config.api.json": ["config.common.api.json"],
    "config.api.policies": ["config.common.api.policies"],
    "config.api.routes": ["config.common.api.routes"],
    "config.api.schema": ["config.common.api.schema"],
    "config.assets": ["config.hosting.assets"],
    "config.background": ["config.hosting.background"],
    "config.backups": ["config.hosting.backups"],
    "config.backups.archive": ["config.hosting.backups.archive"],
    "config.backups.databases": ["config.hosting.backups.databases"],
    "config.backups.site": ["config.hosting.backups.site"],
    "config.celery": ["config.common.tasks", "config.hosting.retired"],
    "config.demo": ["config.hosting.demo"],
    "config.environment": ["config.hosting.environment"],
    "config.errors": ["config.common.errors"],
    "config.limits": ["config.common.limits"],
    "config.locks": ["config.common.locks"],
    "config.logs": ["config.hosting.logs"],
    "config.management": ["config.hosting.management"],
    "config.management.commands": ["config.hosting.management.commands"],
    "config.management.commands.adduser": ["config.hosting.management.commands.adduser"],
    "config.management.commands.backup": ["config.hosting.management.commands.backup"],
    "config.management.commands.beat": ["config.hosting.management.commands.beat"],
    "config.management.commands.demo": ["config.hosting.management.commands.demo"],
    "config.management.commands.restore": ["config.hosting.management.commands.restore"],
    "config.management.commands.runserver": ["config.hosting.management.commands.runserver"],
    "config.management.commands.serve": ["config.hosting.management.commands.serve"],
    "config.management.commands.worker": ["config.hosting.management.commands.worker"],
    "config.metrics": ["config.common.metrics"],
    "config.monitoring": ["config.hosting.monitoring"],
    "config.network": ["config.common.network"],
    "config.outages": ["config.common.outages"],
    "config.paging": ["config.common.paging"],
    "config.preparation": ["config.hosting.startup", "config.hosting.retired"],
    "config.server": ["config.hosting.server", "config.hosting.retired"],
    "config.sockets": ["config.routing"],
    "config.spreadsheets": ["config.common.spreadsheets"],
    "config.streaming": ["config.common.streaming"],
    "config.templatetags": ["config.common.templatetags"],
    "config.templatetags.formats": ["config.common.templatetags.formats"],
    "config.templatetags.modules": ["config.common.templatetags.modules"],
    "config.text_files": ["config.common.text_files"],
    "config.turns": ["config.hosting.turns"],
    "config.zones": ["config.common.zones"],
    "games.api": [],
    "games.api.daily": ["games.daily.api", "games.history.api"],
    "games.api.players": ["games.history.api", "games.ratings.api", "games.learn.api"],
    "games.api.records": ["games.records.api"],
    "games.api.rulesets": ["games.catalogue.api"],
    "games.api.serializers": ["games.play.api.serializers"],
    "games.api.shapes": ["games.play.api.schemas"],
    "games.api.urls": ["games.api_urls"],
    "games.api.views": ["games.play.api.views", "games.matchmaking.api", "games.records.api"],
    "games.audiences": ["games.play.audiences"],
    "games.clock": ["config.common.clock"],
    "games.creation": ["games.play.creation"],
    "games.daily.people": ["games.daily.receivers"],
    "games.eligibility": ["games.play.eligibility"],
    "games.featured": ["games.catalogue.featured"],
    "games.forms": ["games.play.forms"],
    "games.history.people": ["games.history.receivers"],
    "games.learn.drills": ["games.learn.receivers", "games.learn.exercises", "config.retired"],
    "games.learn.views": ["games.learn.drill_views", "games.learn.progress"],
    "games.listings": ["games.play.listings", "games.matchmaking.lobby"],
    "games.live": [],
    "games.live.base": ["config.realtime.consumers", "accounts.consumers"],
    "games.live.catching_up": ["games.play.catching_up"],
    "games.live.game_socket": ["games.play.consumers"],
    "games.live.layer": ["config.realtime.layer"],
    "games.live.lifespan": ["config.hosting.lifespan"],
    "games.live.lobby_socket": ["games.matchmaking.consumers"],
    "games.live.relay": ["config.realtime.relay"],
    "games.live.revocation": ["accounts.revocation"],
    "games.live.sweeper": ["games.play.sweeper", "accounts.token_use"],
    "games.live.threads": ["config.realtime.threads"],
    "games.live.writer": ["games.play.writer", "config.realtime.broadcasts"],
    "games.management": [],
    "games.management.commands": [],
    "games.management.commands.verify": ["games.records.management.commands.verify"],
    "games.messages": ["games.play.messages"],
    "games.moderation": ["games.play.moderation"],
    "games.moves": ["games.play.moves", "config.retired"],
    "games.pass_and_play": ["games.play.pass_and_play"],
    "games.people": ["games.play.receivers", "games.records.receivers"],
    "games.ratings.management": [],
    "games.ratings.management.commands": [],
    "games.ratings.management.commands.rebuild_ratings": [
        "config.hosting.management.commands.rebuild_ratings"
    ],
    "games.ratings.matchmaking": ["games.matchmaking.rated_rooms"],
    "games.ratings.people": ["games.ratings.receivers"],
    "games.ratings.views": ["games.matchmaking.views"],
    "games.record_files": ["games.records.files", "config.retired"],
    "games.records": ["games.records.export"],
    "games.rules.shapes": ["games.rules.schemas"],
    "games.sealing": ["games.play.sealing"],
    "games.seeds": ["games.catalogue.seeds"],
    "games.sql": ["games.play.sql", "config.retired"],
    "games.store": ["games.play.store"],
    "games.tasks": ["games.play.tasks"],
    "games.templatetags": [],
    "games.templatetags.daily": ["games.daily.templatetags.daily"],
    "games.templatetags.learn": ["games.learn.templatetags.learn"],
    "games.templatetags.results": ["games.play.templatetags.results"],
    "games.templatetags.rulesets": ["games.catalogue.templatetags.rulesets"],
    "games.views": ["games.play.views", "games.matchmaking.views"],
    "games.write": ["games.play.write"],
    "tournaments.api.serializers": ["tournaments.api.roster"],
    "tournaments.api.views": ["tournaments.api.roster"],
    "tournaments.formats.event": ["tournaments.formats.retired"],
    "tournaments.formats.knockout": ["tournaments.formats.single_knockout"],
    "tournaments.formats.standings": ["tournaments.formats.retired"],
    "tournaments.forms": ["tournaments.roster.forms"],
    "tournaments.people": ["tournaments.receivers"],
    "tournaments.presenting": ["tournaments.log.sentences", "config.retired"],
    "tournaments.rounds": ["config.retired"],
    "tournaments.running": ["tournaments.absences", "tournaments.schedule"],
    "tournaments.setup": ["tournaments.outline"],
    "tournaments.sockets": ["tournaments.consumers"],
    "tournaments.timed": ["tournaments.formats.arena"],
    "tournaments.views.desk": ["tournaments.views.roster"],
    "tournaments.views.players": ["tournaments.presenting"],
}


def install() -> None:
    if not any(isinstance(finder, _MovedModules) for finder in sys.meta_path):
        sys.meta_path.insert(0, _MovedModules())


class _MovedModules:
    """An import hook: Python asks it first for each module that it has not loaded yet."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        # A package that moved lends its path, but its files are those of the new modules.
        parent = sys.modules[name.rpartition(".")[0]]
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{parent.__name__}.") else None
        # A folder that holds nothing but old bytecode has no origin.
        if spec and spec.origin:
            spec.loader = _StillThere(spec.loader)  # type: ignore[assignment]
            return spec
        return ModuleSpec(name, _Gone(), is_package=not MOVED[name])  # type: ignore[arg-type]


class _Gone:
    """Loads a module whose file is gone."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if len(homes := MOVED[module.__name__]) == 1:
            sys.modules[module.__name__] = import_module(homes[0])
        else:
            vars(module)["__getattr__"] = partial(_find_name, module)


class _StillThere:
    """Loads a module as usual, and lets it answer for the names that have left it."""

    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        vars(module)["__getattr__"] = partial(_find_name, module)


def _find_name(module: ModuleType, name: str) -> Any:
    """Imports a new home only when it is needed, since it may be in a higher layer."""
    homes = map(import_module, MOVED[module.__name__])
    if name == "__all__":
        return sorted({each for home in (module, *homes) for each in vars(home) if each[0] != "_"})
    # `from package import submodule` asks here first, when the homes may be half imported.
    is_submodule = PathFinder.find_spec(name, vars(module).get("__path__", []))
    if not (name.startswith("_") or is_submodule):
        for home in homes:
            if hasattr(home, name):
                return getattr(home, name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
