"""`curious rates`."""

from typing import Annotated

import typer

from curious.cli.options import JsonOption, NowOption

DAILY_FILE = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref.zip"


def rates(
    update: Annotated[bool, typer.Option("--update", help="First fetch the European Central Bank's latest.")] = False,
    source: Annotated[
        str, typer.Option(metavar="URL", envvar="CURIOUS_RATES_URL", help="Where --update finds the daily file.")
    ] = DAILY_FILE,
    as_json: JsonOption = False,
    now: NowOption = None,
) -> None:
    """Show the exchange rates and their date."""
    import json
    import time

    from curious.cli.output import columns, say, say_verbatim, write
    from curious.engine.answering.calculator import RATES_FILE
    from curious.engine.answering.settings import fixed_time
    from curious.engine.system.home import data_folder
    from curious.functions.tables.rates import FRESH_DAYS, current_rates
    from curious.functions.values.digits import rational_text

    path, moment = data_folder() / RATES_FILE, fixed_time(now)
    if update:
        from curious.engine.answering.rates_update import update_rates

        update_rates(source, path)
    current = current_rates(path)
    if current.fault:
        say(f"{current.fault}.", error=True)
    is_fresh = current.is_fresh(time.time() if moment is None else moment)
    per_euro = {code: rational_text(rate) for code, rate in sorted(current.per_euro.items()) if code != "EUR"}
    if as_json:
        numbers = {code: float(rate) for code, rate in per_euro.items()}
        say_verbatim(json.dumps({"date": current.iso_date, "fresh": is_fresh, "base": "EUR", "rates": numbers}))
        return
    say(f"What one euro buys: the European Central Bank's reference rates of {current.date} ({current.iso_date})")
    write(columns(list(per_euro.items()), ("cyan", "")))
    if not is_fresh:
        advice = "so conversions are offered, not asserted. `curious rates --update` fetches the latest."
        say(f"They are not of the last {FRESH_DAYS} days, {advice}", "yellow")
