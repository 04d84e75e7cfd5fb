"""Record what your LLM did, send scores, and run tests in Assize."""

from ._client import Assize
from ._http import AssizeError
from ._testrun import Answer, Case, Scores, TestRun

__all__ = ["Answer", "Assize", "AssizeError", "Case", "Scores", "TestRun"]
