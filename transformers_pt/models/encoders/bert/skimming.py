"""A BERT that skims: stop words and punctuation, over half of a text, pass through no layer.

The other tokens still attend to them: in the first layer as usual, later by tables. Its layers are refitted
to that, and are stored as their difference from those of the BERT that it imitates, in 4 bits a weight.
"""

from collections.abc import Mapping

import numpy as np

from transformers_pt.models.encoders.bert.layers import DENSE, Affine, Bert, Layer, Skipped

_LEVELS, _STEP = 16, 0.335  # that step, in standard deviations, rounds a normal distribution best


def stored(student: Bert, teacher: Bert) -> dict[str, np.ndarray]:
    assert student.skipped
    ids, *tables = student.skipped
    arrays = dict(zip(Skipped._fields, [ids, *(each.astype(np.float16) for each in tables)], strict=True))
    for number, layers in enumerate(zip(student.layers, teacher.layers, strict=True)):
        for name, new, old in zip(Layer._fields, *layers, strict=True):
            arrays[f"{number}.{name}.bias"] = new.bias
            if name not in DENSE:
                arrays[f"{number}.{name}.weight"] = new.weight
                continue
            change = new.weight - old.weight
            arrays[f"{number}.{name}.steps"] = steps = _STEP * np.sqrt((change**2).mean(axis=0)) + 1e-12
            levels = (change // steps + _LEVELS // 2).clip(0, _LEVELS - 1).astype(np.uint8)
            arrays[f"{number}.{name}.levels"] = (
                _LEVELS * levels[: len(levels) // 2] + levels[len(levels) // 2 :]
            )
    return arrays


def restored(arrays: Mapping[str, np.ndarray], teacher: Bert) -> Bert:
    def part(number: int, name: str, old: Affine) -> Affine:
        if name in DENSE:
            levels = np.vstack(np.divmod(arrays[f"{number}.{name}.levels"], _LEVELS)).astype(np.float32)
            weight = old.weight + (levels - (_LEVELS - 1) / 2) * arrays[f"{number}.{name}.steps"]
        else:
            weight = arrays[f"{number}.{name}.weight"]
        return Affine(weight, arrays[f"{number}.{name}.bias"])

    layers = [
        Layer(*(part(number, name, old) for name, old in layer._asdict().items()))
        for number, layer in enumerate(teacher.layers)
    ]
    tables = (arrays[name].astype(np.float32) for name in Skipped._fields[1:])
    return teacher._replace(layers=layers, skipped=Skipped(arrays["ids"], *tables))
