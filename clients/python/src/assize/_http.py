"""One request to Assize, and what its failure means."""

import ipaddress
import json
import random
import urllib.request
from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit

LONGEST_BACK_OFF = 10.0
LONGEST_RETRY_AFTER = 60.0


class AssizeError(Exception):
    """A request failed. `status` is HTTP's, or 0 where there was no reply."""

    def __init__(self, message: str, status: int = 0, *, passing: bool = False, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status = status
        self.passing = passing or status in (408, 429, 502, 503, 504)
        self.retry_after = min(retry_after, LONGEST_RETRY_AFTER)


def back_off(failures: int) -> float:
    """Gives the seconds to wait, spread so that many clients do not return at once."""
    return min(0.25 * 2.0 ** min(failures, 10), LONGEST_BACK_OFF) * random.SystemRandom().uniform(0.5, 1)


class Server:
    """Assize's address, with the key to it."""

    def __init__(self, url: str, key: str) -> None:
        self._url, self._key = url.strip().rstrip("/"), key.strip()
        self._opener: urllib.request.OpenerDirector | None = None

    def post(self, path: str, body: bytes, timeout: float) -> Any:
        """Gives the JSON of the reply, or raises AssizeError."""
        if not self._url.startswith(("http://", "https://")):
            raise AssizeError("Assize's address is missing. Set ASSIZE_URL to one like http://127.0.0.1:7700.")
        if not (self._key and self._key.isascii() and self._key.isprintable()):
            raise AssizeError("The key is missing or garbled. Set ASSIZE_KEY to one from `assize keys add`.")
        headers = {"Authorization": f"Bearer {self._key}", "Content-Type": "application/json"}
        try:
            self._opener = self._opener or _opener(urlsplit(self._url).hostname or "")
            with self._opener.open(urllib.request.Request(self._url + path, body, headers), timeout=timeout) as reply:
                content = reply.read()
        except (OSError, HTTPException, ValueError) as error:
            message = f"Assize did not answer at {self._url} ({error}). Check that it is running."
            raise AssizeError(message, passing=not isinstance(error, ValueError)) from error
        parsed = _object_in(content)
        if reply.status < 300 and parsed:
            return parsed
        causes = [f"{e.get('location', '')}: {e.get('message')}" for e in parsed.get("errors") or [] if type(e) is dict]
        detail = " ".join([str(parsed.get("detail", "Check that this is Assize's own address.")), *causes[:3]])
        wait = reply.headers.get("Retry-After", "")
        message = f"{self._url} answered {reply.status}: {detail}"
        raise AssizeError(message, reply.status, retry_after=float(wait) if wait.isdecimal() else 0)


def _opener(host: str) -> urllib.request.OpenerDirector:
    """Has no handler for redirects, which would carry the key elsewhere."""
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.ProxyHandler({} if _is_loopback(host) else None))
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler())
    return opener


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _object_in(content: bytes) -> dict[str, Any]:
    try:
        parsed = json.loads(content)
    except ValueError:
        return {}
    return parsed if isinstance(parsed, dict) else {}
