import io
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from curious.engine.answering import rates_update
from curious.engine.system.errors import CuriousError
from curious.functions.tables.rates import SHIPPED, current_rates

DATE = current_rates(None).date
GOOD = f"Date, USD, JPY, GBP, \n{DATE}, 1.25, 160.5, N/A, \n".encode()
OLD = GOOD.replace(b"1.25", b"1.5")


def zipped(content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        writer.writestr("eurofxref.csv", content)
    return archive.getvalue()


BODIES = {
    "good": zipped(GOOD),
    "unzipped": GOOD,
    "page": b"<html>Sign in to this network</html>",
    "empty": b"",
    "damaged": zipped(GOOD)[:-30],
    "zero": GOOD.replace(b"1.25", b"0.00"),
    "older": b"Date, USD\n3 January 2001, 0.95\n",
    "future": b"Date, USD\n3 January 2999, 0.95\n",
    "huge": GOOD + b" " * 200_000,
    "cut": GOOD,
    "slow": GOOD,
}


class Bank(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path[1:]
        if name not in BODIES:
            return self.send_error(404)
        time.sleep(1.5 if name == "slow" else 0)
        self.send_response(200)
        self.send_header("Content-Length", len(BODIES[name]) + 10 * (name == "cut"))
        self.end_headers()
        return self.wfile.write(BODIES[name])

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def bank(monkeypatch):
    """A server on loopback, which is also the default source, so that no test can reach the real one."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Bank) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        monkeypatch.setenv("CURIOUS_RATES_URL", url + "good")
        monkeypatch.setenv("no_proxy", "*")
        yield url
        server.shutdown()


@pytest.mark.parametrize("name", ["good", "unzipped"])
def test_an_update_is_used_in_answers(curious, bank, home, name):
    (reply,) = curious("rates", "--update", "--source", bank + name, "--json").replies
    assert reply["rates"] == {"JPY": 160.5, "USD": 1.25}
    assert [path.name for path in home.iterdir()] == ["rates.csv"]
    assert curious("ask", "100 usd in eur", "--now", reply["date"], "--quiet").stdout == "80\n"


@pytest.mark.parametrize("name", [*list(BODIES)[2:], "missing"])
def test_a_failed_update_keeps_the_old_rates(bank, tmp_path, monkeypatch, name):
    monkeypatch.setattr(rates_update, "SECONDS_ALLOWED", 0.3 if name == "slow" else 10)
    (path := tmp_path / "rates.csv").write_bytes(OLD)
    with pytest.raises(CuriousError, match="The old rates are kept"):
        rates_update.update_rates(bank + name, path)
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == OLD


def test_a_folder_that_cannot_be_written_is_named(bank, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CuriousError, match="Cannot write"):
        rates_update.update_rates(bank + "good", tmp_path / "file" / "rates.csv")


def test_a_damaged_file_gives_way_to_the_shipped_rates(tmp_path):
    (tmp_path / "rates.csv").write_bytes(b"\xff\xfe")
    found = current_rates(tmp_path / "rates.csv")
    assert "damaged" in found.fault and found._replace(fault="") == current_rates(SHIPPED)


def test_old_rates_say_how_to_update(curious, home):
    shown = curious("rates", "--now", "2099-01-01").stdout
    assert DATE in shown and "USD" in shown and "rates --update" in shown and not home.exists()
