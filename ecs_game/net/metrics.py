"""The server's figures, in Prometheus's text format."""

import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import psutil

from ecs_game.core.clock import TICK_RATE
from ecs_game.net.hub import Hub

TICKS_KEPT = 600 * TICK_RATE
DEFAULT_WINDOW = 60 * TICK_RATE


@dataclass
class Metrics:
    ticks: int = 0
    skipped_ticks: int = 0
    tick_seconds: float = 0.0
    packets_in: int = 0
    packets_out: int = 0
    bytes_in: int = 0
    bytes_out: int = 0
    turned_away: int = 0
    started: float = field(default_factory=time.monotonic)
    latest: deque[float] = field(default_factory=lambda: deque(maxlen=TICKS_KEPT))

    def note_tick(self, seconds: float) -> None:
        self.ticks += 1
        self.tick_seconds += seconds
        self.latest.append(seconds)

    def render(self, hub: Hub, window: int = DEFAULT_WINDOW) -> str:
        """The quantiles are of the last `window` ticks."""
        median, worst = np.quantile(list(self.latest)[-window:] or [0.0], (0.5, 0.99))
        ticks = {
            '{quantile="0.5"}': median,
            '{quantile="0.99"}': worst,
            "_sum": self.tick_seconds,
            "_count": self.ticks,
        }
        uptime, memory = time.monotonic() - self.started, psutil.Process().memory_info().rss
        packets = {"in": self.packets_in, "out": self.packets_out}
        traffic = {"in": self.bytes_in, "out": self.bytes_out}
        families: list[tuple[str, str, Mapping[str, float]]] = [
            ("tick_seconds", "Time spent stepping every room once.", ticks),
            ("skipped_ticks_total", "Ticks given up after a stall.", {"": self.skipped_ticks}),
            ("load", "The share of its time that the server is busy.", {"": hub.admission.load}),
            ("uptime_seconds", "Time since the start.", {"": uptime}),
            ("rooms", "Open rooms.", {"": len(hub.rooms)}),
            ("players", "Connected players with a seat.", {"": hub.players}),
            ("connections", "Connected clients.", {"": len(hub.peers)}),
            ("packets_total", "WebSocket messages.", _labelled("direction", packets)),
            ("bytes_total", "Bytes, without TLS and TCP.", _labelled("direction", traffic)),
            ("offences_total", "Messages that were ignored.", _labelled("kind", hub.offences)),
            ("drops_total", "Clients that were sent away.", _labelled("cause", hub.drops)),
            ("turned_away_total", "Connections over a limit.", {"": self.turned_away}),
        ]
        families = [(f"ecs_game_{name}", words, samples) for name, words, samples in families]
        families += [
            ("process_cpu_seconds_total", "User and system time.", {"": time.process_time()}),
            ("process_resident_memory_bytes", "Resident memory.", {"": memory}),
        ]
        return "".join(_family(*family) for family in families)


def _labelled(label: str, values: Mapping[str, float]) -> dict[str, float]:
    return {f'{{{label}="{key}"}}': value for key, value in values.items()}


def _family(name: str, description: str, samples: Mapping[str, float]) -> str:
    kind = "summary" if "_sum" in samples else "counter" if name.endswith("_total") else "gauge"
    lines = [f"# HELP {name} {description}", f"# TYPE {name} {kind}"]
    lines += [f"{name}{suffix} {float(value)}" for suffix, value in samples.items()]
    return "\n".join(lines) + "\n"
