"""Holds records and scores, and sends them from a thread that lives while any are waiting."""

import functools
import itertools
import logging
import multiprocessing.util
import os
import threading
import time
import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ._encode import encode
from ._http import AssizeError, Server, back_off

BATCH_COUNT = 1000
BATCH_BYTES = 1 << 20
# Assize takes 16 MB in a request, of which the batch's brackets need a little.
LARGEST_ENTRY = (16 << 20) - 64
LINGER_SECONDS = 0.1
EXIT_SECONDS = 2.0
QUIET_SECONDS = 60.0
# Any of these may be the fault of one entry in the batch.
SPLIT_ON = (400, 404, 409, 413, 422)

log = logging.getLogger("assize")


@dataclass(eq=False)
class Entry:
    route: str
    json: bytes


class Outbox:
    """An entry stays in the queue, and counts towards its limits, until it is stored or dropped."""

    def __init__(self, server: Server, timeout: float, max_count: int, max_bytes: int) -> None:
        self._server, self._timeout, self._max_count, self._max_bytes = server, timeout, max_count, max_bytes
        self.reset()
        _outboxes.add(self)

    def reset(self) -> None:
        """Starts afresh, as a forked child must: its parent sends what was waiting, and may have held the lock."""
        self.dropped = self._dropped_by_flush = self._bytes = 0
        self._queue: dict[Entry, None] = {}
        self._changed, self._hurry = threading.Condition(), threading.Event()
        self._sending = False
        self._quiet_until: dict[object, float] = {}

    def put(self, route: str, members: Callable[[], Mapping[str, object]]) -> None:
        """Queues a copy of what `members` gives. It never raises, and never waits for Assize."""
        try:
            self._add(Entry(route, encode(members())))
        except Exception as error:
            with self._changed:
                self.dropped += 1
            self._warn(type(error), f"Dropped one of the {route}: {error}")

    def _add(self, entry: Entry) -> None:
        if len(entry.json) > LARGEST_ENTRY:
            raise ValueError("It is larger than 16 MB. Send less text.")
        with self._changed:
            if len(self._queue) >= self._max_count or self._bytes + len(entry.json) > self._max_bytes:
                raise AssizeError("The queue is full. Check that Assize is running, or raise the queue's limits.")
            if not self._sending:
                _close_at_exit(os.getpid())
                threading.Thread(target=self._drain, name="assize", daemon=True).start()
                self._sending = True
            self._queue[entry] = None
            self._bytes += len(entry.json)

    def flush(self, timeout: float) -> bool:
        with self._changed:
            waiting = list(self._queue)
            if waiting:
                self._hurry.set()
            sent = self._changed.wait_for(lambda: self._queue.keys().isdisjoint(waiting), timeout)
            before, self._dropped_by_flush = self._dropped_by_flush, self.dropped
            return sent and before == self.dropped

    def close(self, timeout: float) -> bool:
        stored = self.flush(timeout)
        with self._changed:
            left = list(self._queue)
        self._settle(left, "closed", "Assize had not taken them when the client closed. Check that it is running.")
        return stored

    def _drain(self) -> None:
        self._pause(LINGER_SECONDS)
        while batch := self._next_batch():
            for route in ("records", "scores"):
                entries = [entry for entry in batch if entry.route == route]
                try:
                    self._deliver(route, entries)
                except Exception as error:
                    self._settle(entries, type(error), repr(error))

    def _next_batch(self) -> list[Entry]:
        with self._changed:
            first = list(itertools.islice(self._queue, BATCH_COUNT))
            self._sending = bool(first)
        sizes = itertools.accumulate(len(entry.json) for entry in first)
        return [entry for entry, size in zip(first, sizes) if size <= BATCH_BYTES] or first[:1]

    def _deliver(self, route: str, entries: list[Entry]) -> None:
        failures = 0
        while entries := [entry for entry in entries if entry in self._queue]:
            body = b'{"%s":[%s]}' % (route.encode(), b",".join(entry.json for entry in entries))
            try:
                self._server.post(f"/v1/{route}", body, self._timeout)
                self._settle(entries)
            except AssizeError as error:
                if error.passing:
                    self._warn("retry", f"Will try again: {error}")
                    time.sleep(error.retry_after)
                    self._pause(back_off(failures) - error.retry_after)
                    failures += 1
                elif error.status in SPLIT_ON and len(entries) > 1:
                    self._deliver(route, entries[: len(entries) // 2])
                    self._deliver(route, entries[len(entries) // 2 :])
                else:
                    self._settle(entries, error.status, str(error))

    def _pause(self, seconds: float) -> None:
        """Waits, unless a flush cuts it short."""
        self._hurry.wait(seconds)
        self._hurry.clear()

    def _settle(self, entries: list[Entry], kind: object = None, cause: str = "") -> None:
        """Takes entries off the queue. With a cause, they count as dropped."""
        # The process may end as soon as they are gone, so the cause is logged first.
        if cause and entries:
            self._warn(kind, f"Dropped {len(entries)} of the records and scores: {cause}")
        with self._changed:
            entries = [entry for entry in entries if entry in self._queue]
            for entry in entries:
                del self._queue[entry]
                self._bytes -= len(entry.json)
            self.dropped += len(entries) if cause else 0
            self._changed.notify_all()

    def _warn(self, kind: object, message: str) -> None:
        if time.monotonic() >= self._quiet_until.get(kind, 0):
            self._quiet_until[kind] = time.monotonic() + QUIET_SECONDS
            log.warning("assize: %s", message)


_outboxes: weakref.WeakSet[Outbox] = weakref.WeakSet()


@functools.cache
def _close_at_exit(_pid: int) -> None:
    """Registers once in each process. Unlike atexit, this also runs in the children of multiprocessing."""
    multiprocessing.util.Finalize(None, _close_all, exitpriority=0)


def _close_all() -> None:
    deadline = time.monotonic() + EXIT_SECONDS
    for outbox in list(_outboxes):
        outbox.close(deadline - time.monotonic())


def _reset_all() -> None:
    for outbox in list(_outboxes):
        outbox.reset()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reset_all)
