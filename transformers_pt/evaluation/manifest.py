"""The record of what made a table: enough to compare it with another, and to make it again."""

import hashlib
import inspect
import platform
import sys
from collections.abc import Iterator, Mapping
from dataclasses import astuple
from importlib import metadata
from pathlib import Path
from typing import Any

import pyterrier as pt

from transformers_pt.core.digests import digest
from transformers_pt.core.frames import Inventory
from transformers_pt.datasets.collection import Collection
from transformers_pt.evaluation.commit import code
from transformers_pt.models.runtime.acceleration import precision
from transformers_pt.stages.base import Stage
from transformers_pt.stages.inspection import described, stages_of
from transformers_pt.system import software

VERSION = 2


def manifest(collection: Collection, pipelines: Mapping[str, pt.Transformer]) -> dict[str, Any]:
    stages = {
        id(s): s for pipeline in pipelines.values() for s in stages_of(pipeline, pt.Transformer)
    }.values()
    models = {
        name: at for stage in stages if isinstance(stage, Stage) for name, at in stage.revisions().items()
    }
    outside = [_outside(stage) for stage in stages if _is_outside(stage)]
    inventories = [stage.frames for stage in stages if isinstance(getattr(stage, "frames", None), Inventory)]
    return {
        "version": VERSION,
        "code": code(),
        "collection": _collection(collection),
        "pipelines": {name: described(pipeline) for name, pipeline in pipelines.items()},
        "models": models | {m["name"]: m["revision"] for stage in outside for m in stage["models"]},
        "inventories": {frames.name: digest([astuple(x) for x in frames.values()]) for frames in inventories},
        "outside_stages": outside,
        "precision": precision(),
        "python": platform.python_version(),
        "platform": platform.platform(),
        "packages": _packages({stage["code"].partition(".")[0] for stage in outside}),
    }


def _is_outside(stage: pt.Transformer) -> bool:
    """Whether it is neither one of our stages nor one of PyTerrier's operators."""
    module = type(stage).__module__
    return not module.startswith("transformers_pt.") and module != "pyterrier._ops"


def _outside(stage: pt.Transformer) -> dict[str, Any]:
    function = getattr(stage, "fn", None) or getattr(stage, "learner", None)  # of `pt.apply` and `pt.ltr`
    owner = function if inspect.isfunction(function) else type(stage if function is None else function)
    settings = pt.inspect.transformer_attributes(stage, strict=False)
    return {
        "repr": described(stage),
        "code": f"{owner.__module__}.{owner.__qualname__}",
        "settings": {
            each.name: described(each.value)[:200] for each in settings if each.value is not each.MISSING
        },
        "models": list(_hugging_face_models(stage)),
    }


def _hugging_face_models(stage: pt.Transformer) -> Iterator[dict[str, str]]:
    """The transformers models that the stage holds, also inside a torch module or a hidden transformer."""
    if "transformers" not in sys.modules:
        return
    from torch.nn import Module
    from transformers import PreTrainedModel

    hidden = [held for held in vars(stage).values() if isinstance(held, pt.Transformer)]
    for held in (held for owner in (stage, *hidden) for held in vars(owner).values()):
        parts = held.modules() if isinstance(held, Module) else ()
        if model := next((part for part in parts if isinstance(part, PreTrainedModel)), None):
            kind = str(model.dtype).removeprefix("torch.")
            yield {"name": model.name_or_path, "revision": _revision(model), "precision": kind}


def _revision(model: Any) -> str:
    """A loaded model does not know its commit: this is the only one on disk, or its weights' checksum."""
    from huggingface_hub import constants

    stored = Path(constants.HF_HUB_CACHE, f"models--{model.name_or_path.replace('/', '--')}", "snapshots")
    if len(commits := list(stored.glob("*"))) == 1:
        return commits[0].name
    digest = hashlib.sha256()
    for tensor in model.parameters():
        digest.update(tensor.detach().cpu().float().numpy().tobytes())
    return digest.hexdigest()


def _collection(collection: Collection) -> dict[str, Any]:
    texts = [(d.id, d.title, d.post, d.comments) for d in collection.discussions]
    return {
        "name": collection.name,
        "labelled_by": collection.labelled_by,
        "texts_sha256": digest(texts) if texts else None,
        "qrels_sha256": {name: digest(qrels.to_numpy().tolist()) for name, qrels in collection.qrels.items()},
    }


def _packages(modules: set[str]) -> dict[str, str]:
    """The versions of this package, of what it requires, and of the packages behind those modules."""
    owners = metadata.packages_distributions() if modules else {}
    names = (name.lower().replace("_", "-") for module in modules for name in owners.get(module, ()))
    return software.versions(["pytrec-eval-terrier", *names])
