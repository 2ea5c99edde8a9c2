"""The interactive loop."""

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.filters import has_completions, is_done
from prompt_toolkit.layout import ConditionalContainer, Float, FloatContainer, FormattedTextControl, HSplit, Window
from prompt_toolkit.styles import Style

from curious.cli.output import say
from curious.cli.shell.conversation import Conversation
from curious.cli.shell.editing import STYLES, Highlighter, NameCompleter
from curious.cli.shell.history import SafeHistory
from curious.cli.shell.preview import Preview
from curious.engine.system.home import data_folder

PROMPT = "› "
_STYLE = {"prompt": "bold ansigreen", "preview": "ansibrightblack", **STYLES}


def converse(conversation: Conversation) -> None:
    session = conversation.session
    history = SafeHistory(data_folder() / "history")
    say("Ask in English or type an expression. /help shows more.", "dim")
    if history.problem:
        say(history.problem, "yellow", error=True)
    prompt: PromptSession[str] = PromptSession(
        [("class:prompt", PROMPT)],
        history=history,
        auto_suggest=AutoSuggestFromHistory(),
        completer=NameCompleter(lambda: session.scope, conversation.command_help),
        complete_while_typing=False,
        lexer=Highlighter(lambda: session.scope),
        style=Style.from_dict(_STYLE),
        reserve_space_for_menu=4,
    )
    preview = Preview(conversation, prompt.app.invalidate)
    _show_under_the_line(prompt, preview)
    prompt.default_buffer.on_text_changed += lambda buffer: preview.update(buffer.text)
    prompt.app.after_render += lambda _: preview.start()
    while not conversation.finished:
        try:
            preview.update("")
            pasted = prompt.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            break
        try:
            preview.update("")
            conversation.handle_pasted(pasted)
        except KeyboardInterrupt:
            say("\nCancelled.", "yellow", error=True)
    session.close()


def _show_under_the_line(prompt: "PromptSession[str]", preview: Preview) -> None:
    """prompt-toolkit's own toolbar stands at the foot of the terminal, far from what is being typed."""
    control = FormattedTextControl(lambda: [("class:preview", preview.text)])
    preview_row = ConditionalContainer(Window(control, height=1), filter=~is_done & ~has_completions)
    # At the foot of the terminal there is no row under the line unless one is kept free.
    spare_row = ConditionalContainer(Window(height=1), filter=~is_done)
    floating = Float(preview_row, left=len(PROMPT), ycursor=True, transparent=True)
    prompt.layout.container = FloatContainer(HSplit([prompt.layout.container, spare_row]), [floating])
