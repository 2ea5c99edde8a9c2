"""How many bits a calculation carries, and when a ball that will not shrink past a number is taken to be it."""

from _thread import RLock
from contextvars import ContextVar
from math import inf
from time import monotonic

from flint import arb, ctx

from curious.functions.errors import LimitError

MAX_BITS = 2**18
_PROOF_BITS = 2048
_GROWTH = 16

# flint's precision is one setting for the whole process.
_flint_lock = RLock()


class UndecidedError(ArithmeticError):
    """A ball is too wide to answer a question about it; more bits may help."""


def magnitude_bits(ball: arb) -> int:
    """About |log₂| of the ball's middle."""
    mantissa, exponent = ball.mid().man_exp()
    return abs(int(exponent) + int(mantissa.bit_length()))


class Precision:
    """The working precision of one calculation, in force inside a `with` block."""

    def __init__(self, bits: int, seconds: float = inf, deadline: float = inf) -> None:
        self.bits = self._first_bits = bits
        self._seconds = seconds
        self._deadline = deadline
        self._scale = 0

    def __enter__(self) -> None:
        _flint_lock.acquire()
        self._outer = ctx.prec, _current.set(self)
        ctx.prec = self.bits

    def __exit__(self, *exception: object) -> None:
        ctx.prec, token = self._outer
        _current.reset(token)
        _flint_lock.release()

    def notice(self, ball: arb) -> None:
        """Very large or small values can hide a difference that many bits down, so they raise the cap."""
        if not ball.is_finite() or 0 in ball:
            self.notice_bits(MAX_BITS)
        else:
            self.notice_bits(magnitude_bits(ball))

    def notice_bits(self, bits: int) -> None:
        self._scale = max(self._scale, bits)

    @property
    def _cap(self) -> int:
        return self._first_bits + _PROOF_BITS + 16 * self._scale

    @property
    def is_conclusive(self) -> bool:
        """Whether two numbers that still cannot be told apart count as equal."""
        return self.bits >= self._cap

    @property
    def can_grow(self) -> bool:
        return self.bits < min(self._cap, MAX_BITS)

    def grow(self) -> None:
        # Overshooting spares another pass when a later step raises the cap a little.
        self.bits = min(self.bits * _GROWTH, self._cap + _PROOF_BITS, MAX_BITS)

    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def out_of_time(self) -> LimitError:
        return LimitError(f"the calculation is past the time limit of {self._seconds:g} seconds")

    def check_time(self) -> None:
        if monotonic() > self._deadline:
            raise self.out_of_time()


_current: ContextVar[Precision] = ContextVar("precision")


def current_precision() -> Precision:
    return _current.get(None) or Precision(ctx.prec)
