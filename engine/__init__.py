"""curious as a library: `from curious.engine import ask, multiply, Session`."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from curious.engine.api import ask, explain, rewrite
    from curious.engine.calculator import Calculator
    from curious.engine.errors import CuriousError
    from curious.engine.multiplier import multiply
    from curious.engine.reply import Reply, Status
    from curious.engine.session import Session

__all__ = ["Calculator", "CuriousError", "Reply", "Session", "Status", "ask", "explain", "multiply", "rewrite"]

# onnxruntime and the Hugging Face libraries report their use unless told otherwise before they are imported. Every way
# into the engine passes through here, and child processes inherit the setting.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

# Loaded on first use, so that each command imports only the part of the engine that it needs.
_MODULES = {
    **dict.fromkeys(("ask", "explain", "rewrite"), "api"),
    **dict.fromkeys(("Reply", "Status"), "reply"),
    **{"Calculator": "calculator", "CuriousError": "errors", "multiply": "multiplier", "Session": "session"},
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
