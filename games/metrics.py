"""What this process counts for /metrics. No label may hold a name or an id."""

from prometheus_client import CollectorRegistry, Counter, Histogram

from games import runtime

MOVE_BUCKETS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self.moves = self._counter("moves", "Moves that were confirmed.")
        self.move_seconds = Histogram(
            "mastermind_move_seconds",
            "The time to commit a move and send its views.",
            buckets=MOVE_BUCKETS,
            registry=self.registry,
        )
        self.refusals = self._counter("refusals", "Refused commands and requests.", "cause")
        self.solver_jobs = self._counter("solver_jobs", "Jobs that the solver started.", "work")
        self.notifications_sent = self._counter("notifications_sent", "Notifications sent.")
        self.notifications_failed = self._counter(
            "notifications_failed", "Tries to send a notification that failed."
        )

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"mastermind_{name}", meaning, labels, registry=self.registry)


metrics = runtime.per_process(Metrics)
