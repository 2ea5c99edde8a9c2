"""Every command by name. Each imports what it needs only when it runs, since start-up time is felt."""

from typing import Annotated

import typer

from curious.cli import shell
from curious.cli.commands import ask, catalogue, edit, multiply, packs, paraphrase, rates, run
from curious.cli.commands import learner as learner_commands
from curious.cli.commands import multiplier as multiplier_commands
from curious.cli.options import DeviceOption
from curious.engine.networks.devices import Device

WELCOME = """\
curious is an offline calculator that understands English.

  curious 5 km in miles                    answer one question
  curious shell                            keep a conversation going
  curious multiply 23 48 --trace           watch a network do long multiplication
  curious functions                        see what it can compute
  curious --help                           every command"""

# So that `-8+21` is a question and not an option.
_LEADING_MINUS = {"ignore_unknown_options": True}

app = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False)
train = typer.Typer(rich_markup_mode=None)
evaluate = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def welcome(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """An offline calculator that understands English. `curious QUESTION` is short for `curious ask QUESTION`."""
    if version:
        from importlib.metadata import version as installed

        typer.echo(f"curious {installed('curious')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(WELCOME)


@train.callback(invoke_without_command=True)
def train_all(
    context: typer.Context,
    minutes: Annotated[float | None, typer.Option(min=0.001, help="With no network named: the budget of each.")] = None,
    device: DeviceOption = Device.AUTO,
) -> None:
    """Train one network, or all of them."""
    if context.invoked_subcommand is None:
        learner_commands.train_learner(minutes=minutes, device=device)
        multiplier_commands.train_multiplier(minutes=minutes, device=device)
    elif minutes or device != Device.AUTO:
        raise typer.BadParameter(f"put the options after `{context.invoked_subcommand}`.")


@evaluate.callback(invoke_without_command=True)
def evaluate_all(context: typer.Context) -> None:
    """Measure one network, or all of them."""
    if context.invoked_subcommand is None:
        learner_commands.eval_learner()
        typer.echo()
        multiplier_commands.eval_multiplier()


app.command(context_settings=_LEADING_MINUS)(ask.ask)
app.command()(shell.shell)
app.command()(run.run)
app.command()(edit.edit)
app.command(context_settings=_LEADING_MINUS)(multiply.multiply)
app.command(context_settings=_LEADING_MINUS)(paraphrase.explain)
app.command(context_settings=_LEADING_MINUS)(paraphrase.rewrite)
app.command()(catalogue.functions)
app.command()(rates.rates)
app.command()(packs.learn)
app.command()(packs.packs)
app.add_typer(train, name="train")
app.add_typer(evaluate, name="eval")
train.command("learner")(learner_commands.train_learner)
train.command("multiplier")(multiplier_commands.train_multiplier)
train.command("tables")(multiplier_commands.train_tables)
evaluate.command("learner")(learner_commands.eval_learner)
evaluate.command("multiplier")(multiplier_commands.eval_multiplier)
