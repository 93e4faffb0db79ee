"""Finding a pretrained model, on Hugging Face or in a folder, without loading it."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from transformers_pt.core.errors import UnavailableError
from transformers_pt.system import environment, files

#: The commits that the figures in the docs were measured with.
PINNED = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    "colbert-ir/colbertv2.0": "c1e84128e85ef755c096a95bdb06b47793b13acf",
    "cross-encoder/nli-deberta-v3-xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "MoritzLaurer/deberta-v3-base-zeroshot-v2.0": "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
}


class Checkpoint:
    """A model in a folder, or on Hugging Face as `name` or `name@revision`."""

    def __init__(self, name: str) -> None:
        self.is_folder = Path(name).is_dir()
        self.name, _, asked = (name, "", "") if self.is_folder else name.partition("@")
        self._asked = asked or PINNED.get(self.name)

    @cached_property
    def revision(self) -> str | None:
        """The one commit that all of its files come from; None for a folder."""
        return None if self.is_folder else self._fetched("config.json", self._asked).parent.name

    @cached_property
    def fingerprint(self) -> str:
        """The revision or, for a folder, a checksum that stays the same when the folder is moved."""
        return self.revision or files.checksum(*sorted(filter(Path.is_file, Path(self.name).rglob("*"))))

    @cached_property
    def identity(self) -> tuple[str, str]:
        """The name, and a value that changes when the weights do."""
        if self.revision:
            return self.name, self.revision
        stats = [(str(p.resolve()), p.stat()) for p in sorted(Path(self.name).rglob("*")) if p.is_file()]
        listing = repr([(path, stat.st_size, stat.st_mtime_ns) for path, stat in stats])
        return self.name, hashlib.sha256(listing.encode()).hexdigest()

    def file(self, filename: str) -> Path:
        return Path(self.name, filename) if self.is_folder else self._fetched(filename, self.revision)

    def _fetched(self, filename: str, revision: str | None) -> Path:
        """The network is used only if the file is not on disk."""
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        with self.loading():
            known = try_to_load_from_cache(self.name, filename, revision=revision)
            if isinstance(known, str):
                return Path(known)
            return Path(hf_hub_download(self.name, filename, revision=revision))

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Turn the many ways in which a load fails into one message."""
        try:
            yield
        except Exception as error:
            if broken := _broken_transfer(error):
                raise UnavailableError(
                    f"The download of the model {self.name} broke off: {_first_line(broken)}. "
                    "Check the connection, and run this again."
                ) from error
            if not isinstance(error, OSError | ValueError | RuntimeError):  # hf_xet raises the last
                raise
            raise UnavailableError(
                f"The model {self.name} cannot be loaded: {_first_line(error)}. "
                "It should be a model on huggingface.co or a folder that holds one."
            ) from error


def _broken_transfer(error: BaseException) -> BaseException | None:
    """The HTTP library's error, which transformers wraps. Which library it is depends on huggingface_hub."""
    from huggingface_hub.errors import HTTPError

    cause = error.__cause__ if type(error) is OSError else error
    return cause if isinstance(cause, HTTPError) and not isinstance(cause, OSError) else None


def _first_line(error: BaseException) -> str:
    return str(error).strip().splitlines()[0].rstrip(".") if str(error).strip() else repr(error)


@contextmanager
def quiet_transformers() -> Iterator[None]:
    """Hold back the load report, which calls ColBERT's projection unexpected although it is loaded.

    Also keep transformers from downloading a model that has no safetensors a second time, converted.
    """
    from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    hook = logging.set_tqdm_hook(lambda bar, args, options: bar(*args, **{**options, "disable": True}))
    try:
        with environment.overridden({"DISABLE_SAFETENSORS_CONVERSION": "1"}):
            yield
    finally:
        logging.set_verbosity(verbosity)
        logging.set_tqdm_hook(hook)
