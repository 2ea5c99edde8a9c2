import time

from curious.engine.parsing.lexer import lex


def test_escaped_quotes_take_linear_time():
    started = time.process_time()
    assert len(lex('\\"' * 40_000)) == 80_000
    assert time.process_time() - started < 3
