"""Growing trained weights: new functions, constants, words, token types and heads, with the old rows copied by name."""

from collections.abc import Iterable, Mapping, Sequence

import torch
from torch import Tensor

from curious.engine.learner.model.layers import POINTER_ROWS, Decoder
from curious.engine.learner.model.network import Embed, Learner, function_rows
from curious.engine.learner.vocabulary import Signature, Vocabulary
from curious.engine.system.errors import CuriousError
from curious.functions import Function

# A new choice starts so unlikely that the old readings stay as they were.
_UNLIKELY = -6.0
_SMALL = 0.1


def grown(
    old: Learner, vocabulary: Vocabulary, functions: Mapping[str, Function], embedders: tuple[Embed, Embed]
) -> Learner:
    """`embedders` read the new functions' docstrings and signatures. A function whose kinds have changed is new."""
    if vocabulary.to_json() == old.vocabulary.to_json():
        return old
    if not isinstance(old.decoder, Decoder):
        raise CuriousError("The vanilla baseline has a fixed vocabulary, so it cannot learn new functions.")
    new = Learner(old.config, vocabulary, old.prompts.tokenizer, old.encoder.transformer, old.signature_width)
    assert isinstance(new.decoder, Decoder)
    with torch.no_grad():
        _start_new_rows(new.decoder, old, [functions[signature.name] for signature in vocabulary.functions], embedders)
        before, rows_before, rows_after = old.state_dict(), _row_names(old.vocabulary), _row_names(vocabulary)
        for name, tensor in new.state_dict().items():
            if name not in before or name.startswith("decoder.signal."):
                continue
            table = name.removesuffix(".weight").removesuffix(".bias")
            if table in rows_after:
                _copy_rows(before[name], rows_before[table], tensor, rows_after[table])
            else:
                tensor.copy_(before[name])
    return new.train(old.training)


def merged_vocabulary(vocabulary: Vocabulary, wanted: Vocabulary) -> Vocabulary:
    """All of `wanted`, and the constants and words that the weights already know."""
    words, constants = (
        tuple(dict.fromkeys([*ours, *theirs]))
        for ours, theirs in ((vocabulary.words, wanted.words), (vocabulary.constants, wanted.constants))
    )
    return Vocabulary(wanted.functions, words, constants, wanted.tables)


def growing_tensors(vocabulary: Vocabulary) -> set[str]:
    return {table + part for table in _row_names(vocabulary) for part in ("", ".weight", ".bias")}


def _start_new_rows(
    decoder: Decoder, old: Learner, functions: Sequence[Function], embedders: tuple[Embed, Embed]
) -> None:
    known = set(old.vocabulary.functions)
    added = [at for at, function in enumerate(functions) if Signature.of(function) not in known]
    if added:
        docstrings, signatures = function_rows([functions[at] for at in added], *embedders)
        decoder.functions.docstrings[added] = docstrings
        decoder.functions.signatures[1:][added] = torch.nn.functional.pad(
            signatures, (0, old.signature_width - signatures.shape[-1])
        )
    for head in (decoder.category_head, decoder.constant_and_word_heads, decoder.verdicts):
        if head is not None:
            head.weight.mul_(_SMALL)
            head.bias.fill_(_UNLIKELY)


def _row_names(vocabulary: Vocabulary) -> dict[str, list[object]]:
    """For each tensor that grows, what each of its rows stands for."""
    functions, tables = vocabulary.functions, vocabulary.tables
    listed = [*(("constant", name) for name in vocabulary.constants), *(("word", name) for name in vocabulary.words)]
    named: dict[str, Iterable[object]] = {
        "encoder.types": tables["type"],
        "encoder.subtypes": tables["subtype"],
        "decoder.functions.docstrings": functions,
        "decoder.functions.residual": functions,
        "decoder.functions.signatures": [None, *functions],
        "decoder.symbols": [*listed, *tables["category"]],
        "decoder.constant_and_word_heads": listed,
        "decoder.category_head": tables["category"],
        "decoder.pointer_heads": [(pointer, row) for pointer in vocabulary.pointers for row in range(POINTER_ROWS)],
        **{f"decoder.{table}s": tables[table] for table in ("want", "role", "tag", "verdict")},
    }
    return {tensor: list(names) for tensor, names in named.items()}


def _copy_rows(source: Tensor, names: Sequence[object], target: Tensor, new_names: Sequence[object]) -> None:
    places = {name: row for row, name in enumerate(new_names)}
    kept = [row for row, name in enumerate(names) if name in places]
    target[[places[names[row]] for row in kept]] = source[kept]
