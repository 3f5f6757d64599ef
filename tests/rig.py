"""Real servers inside the test's process, on loopback and on a clock that the test moves."""

from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

from renown import Client
from renown.wire import EPOCH
from renown_app.parts import AllSettings, blueprint
from service_kit.server import serving


class Clock:
    def __init__(self):
        self.now = datetime(2030, 1, 1, 12, tzinfo=UTC)

    def advance(self, **duration):
        self.now += timedelta(**duration)

    def __call__(self):
        return (self.now - EPOCH) // timedelta(microseconds=1)


class Rig:
    """`rig.geo` and `rig.reputation` start their service on first use, and give its SDK."""

    def __init__(self, data, database_url=None, clock=None):
        self.clock = clock or Clock()
        self.settings = AllSettings(
            data=data,
            database_url=database_url,
            geo_address="127.0.0.1:0",
            reputation_address="127.0.0.1:0",
            pay_on_schedule=False,
            reputation_link=False,
        )
        self._running = {}
        self._clients = {}

    @property
    def geo(self):
        return self._sdk("geo")

    @property
    def reputation(self):
        return self._sdk("reputation")

    def configure(self, **changes):
        """Changes the settings of the services that start from now on."""
        self.settings = AllSettings(**self.settings.model_dump() | changes)

    def start(self, name):
        """Returns the service's address. It gets the same one after a restart."""
        if name not in self._running:
            stack = ExitStack()
            address = stack.enter_context(serving(blueprint(name), self.settings, self.clock))
            self._running[name] = stack
            self.configure(**{f"{name}_address": address})
        return self.settings.address(name)

    def stop(self, *names):
        for name in names or list(self._running):
            if client := self._clients.pop(name, None):
                client.close()
            self._running.pop(name).close()

    def replica(self, data):
        """Another rig on the same database and clock."""
        other = Rig(data, clock=self.clock)
        own = {"data", "geo_address", "reputation_address"}
        other.configure(**self.settings.model_dump(exclude=own))
        return other

    def store(self, name):
        return blueprint(name).store(self.settings)

    def audit(self, name):
        """What `renown verify` would find wrong."""
        service = blueprint(name)
        with self.store(name).snapshot() as record:
            return list(service.audit(record, service.folder(self.settings)))

    def _sdk(self, name):
        if name not in self._clients:
            self._clients[name] = Client(**{name: self.start(name)})
        return getattr(self._clients[name], name)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()
