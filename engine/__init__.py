"""curious as a library: `from curious.engine import ask, multiply, Session`."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from curious.engine.answering.api import ask, explain, rewrite
    from curious.engine.answering.calculator import Calculator
    from curious.engine.answering.reply import Reply, Status
    from curious.engine.conversation.session import Session
    from curious.engine.multiplier import multiply
    from curious.engine.system.errors import CuriousError

__all__ = ["Calculator", "CuriousError", "Reply", "Session", "Status", "ask", "explain", "multiply", "rewrite"]

# onnxruntime and the Hugging Face libraries report their use unless told otherwise before they are imported. Every way
# into the engine passes through here, and child processes inherit the setting.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

# Loaded on first use, so that each command imports only the part of the engine that it needs.
_MODULES = {
    **dict.fromkeys(("ask", "explain", "rewrite"), "answering.api"),
    **dict.fromkeys(("Reply", "Status"), "answering.reply"),
    **{"Calculator": "answering.calculator", "CuriousError": "system.errors"},
    **{"multiply": "multiplier", "Session": "conversation.session"},
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
