"""A bundle: an encoder at one revision, a sentence splitter, and the weights that were fitted on them."""

import hashlib
import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from transformers_pt.core.errors import FramesError
from transformers_pt.models import combination
from transformers_pt.models.encoders.multilingual import multilingual_encoder
from transformers_pt.models.encoders.sentence import ADAPTER, MINILM, Encoder, quick_encoder
from transformers_pt.models.runtime import weights
from transformers_pt.system import files, locations
from transformers_pt.text.language import REAL_SHARE, code_of

logger = logging.getLogger(__name__)

#: What `models=` takes: a bundle or its folder, one of `NAMED`, or None for the shipped English one.
Models: TypeAlias = "str | Path | Bundle | None"

SHIPPED = locations.WEIGHTS
#: The shipped bundles, of which "full" is the English one. A folder of such a name is written ./multilingual.
NAMED = MULTILINGUAL, FULL = "multilingual", "full"
#: Weights that were fitted on MiniLM itself. The adapter's training starts from them.
WITHOUT_ADAPTER = SHIPPED / "plain"
#: The name of each file in a bundle, by the `pt-frames train` command that writes it.
FILES = {
    ADAPTER: "encoder.safetensors",
    "default": "default.json",
    "frames": "frames.safetensors",
    "stance": "stance.safetensors",
    "points": "points.safetensors",
    "themes": "themes.safetensors",
}
#: A bundle of version 0.1 may hold this encoder, which no longer runs.
SKIMMING = "skimming.safetensors"

_MANIFEST = "bundle.json"
_VERSION = 1
_MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
#: According to its model card.
_ITS_LANGUAGES = """
    ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl
    pl pt ro ru sk sl sq sr sv th tr uk ur vi zh
"""


@dataclass(frozen=True, repr=False)
class Bundle:
    folder: Path
    #: As `encoders.sentence.encoder` takes it.
    encoder_name: str
    #: The language code that the sentence splitter is given.
    splitter: str
    #: The encoder's, if it has one.
    adapter: Path | None = None
    #: The other languages of a mixed discussion.
    others: tuple[str, ...] = ()

    def __str__(self) -> str:
        return MULTILINGUAL if self.folder == (SHIPPED / MULTILINGUAL).resolve() else str(self.folder)

    def __repr__(self) -> str:
        return f"<bundle {self}, for {', '.join([self.splitter, *self.others])}>"

    @property
    def is_multilingual(self) -> bool:
        return self.encoder_name.partition("@")[0] == _MULTILINGUAL_ENCODER

    @property
    def has_own_models(self) -> bool:
        """Whether a user's file takes the place of one that a summary or a map uses."""
        names = (_MANIFEST, *(name for kind, name in FILES.items() if kind != "stance"))
        is_ours = self.folder.is_relative_to(SHIPPED.resolve())
        return not is_ours and any((self.folder / name).exists() for name in names)

    def knows(self, language: str) -> bool:
        """Of a user's encoder, we know only the language that its bundle names."""
        return language in (_ITS_LANGUAGES.split() if self.is_multilingual else ("en", self.splitter))

    def speaking(self, *languages: str) -> "Bundle":
        """For text in those languages, the main one first."""
        return replace(self, splitter=languages[0], others=languages[1:]) if languages else self

    @property
    def encoder(self) -> Encoder:
        if self.is_multilingual and not self.adapter:
            return multilingual_encoder(self.encoder_name)
        return quick_encoder(self.encoder_name, self.adapter)

    @property
    def without_adapter(self) -> "Bundle":
        return replace(self, adapter=None)

    def path(self, kind: str) -> Path:
        """The bundle's own weights of that kind, failing that those of the nearest shipped one."""
        english = SHIPPED if self.adapter else WITHOUT_ADAPTER
        nearest = SHIPPED / MULTILINGUAL if self.is_multilingual else english
        found = filter(Path.exists, [self.folder / FILES[kind], nearest / FILES[kind]])
        return next(found, SHIPPED / FILES[kind])

    def load(self, kind: str, path: str | Path | None = None) -> weights.Weights:
        """The bundle's weights of that kind, or those at `path`."""
        path = Path(path or self.path(kind))
        loaded = weights.load(path, kind)
        self.check(loaded.card, path, kind)
        return loaded

    def card(self) -> dict[str, str]:
        """What weights record of the encoder that they were fitted on."""
        checkpoint = self.encoder.checkpoint
        name = Path(checkpoint.name).name if checkpoint.is_folder else checkpoint.name
        card, adapter = {"encoder": name, "revision": checkpoint.fingerprint}, self.encoder.adapter
        return card | {"adapter": adapter.checksum} if adapter else card

    @property
    def encoder_label(self) -> str:
        return self.card()["encoder"] + (", adapted" if self.adapter else "")

    def fits(self, card: Mapping[str, Any]) -> bool:
        """Whether weights were fitted on its encoder. The first ones had no revision, and were MiniLM's."""
        ours, name, revision = self.card(), card.get("encoder") or MINILM, card.get("revision")
        is_same = (revision == ours["revision"]) if revision else (name == ours["encoder"])
        return is_same and card.get("adapter") == ours.get("adapter")

    def check(self, card: Mapping[str, Any], path: object, kind: str) -> None:
        """Refuse weights from another encoder."""
        if self.fits(card):
            return
        folder = "DIR" if self.folder == SHIPPED else self.folder
        theirs = described({**card, "encoder": card.get("encoder") or MINILM})
        raise FramesError(
            f"{path}: these weights were fitted on the encoder {theirs}, not on "
            f"{described(self.card())}. Use them in their own bundle, as its {FILES[kind]}, or fit new "
            f"ones: pt-frames train {kind} --models {folder} -o {Path(folder, FILES[kind])}"
        )

    def fingerprint(self) -> str:
        """Changes with the encoder, the splitter and any weights, the shipped ones included."""
        digest = hashlib.sha256(f"{self.encoder.checkpoint.fingerprint} {self.splitter}".encode())
        digest.update(self.encoder.name.encode())
        for path in filter(Path.is_file, [*sorted(SHIPPED.rglob("*")), *map(self.path, FILES)]):
            digest.update(path.read_bytes())
        return digest.hexdigest()


def described(card: Mapping[str, Any]) -> str:
    """The encoder that a card names, for a message."""
    adapter = f" with the adapter {card['adapter'][:12]}" if card.get("adapter") else ""
    return f"{card['encoder']} ({(card.get('revision') or 'no revision')[:12]}){adapter}"


def bundle(models: Models = None) -> Bundle:
    """The bundle in a folder.

    One with no bundle.json has the shipped encoder and splitter, and the adapter if its weights had it.
    """
    if isinstance(models, Bundle):
        return models
    if models is None or models == FULL:
        models = SHIPPED
    folder = SHIPPED / str(models) if models in NAMED else Path(models).expanduser()
    names = [_MANIFEST, *FILES.values()]
    if not any((folder / name).is_file() for name in [*names, SKIMMING]):
        raise FramesError(
            f"{folder}: not a bundle of models, which is a folder with one or more of {', '.join(names)}. "
            f"The shipped ones are {', '.join(sorted(NAMED))}."
        )
    if (folder / SKIMMING).exists():
        _warn_of_skimming(folder)
    manifest = folder / _MANIFEST
    if not manifest.exists():
        manifest = (WITHOUT_ADAPTER if _is_fitted_without_adapter(folder) else SHIPPED) / _MANIFEST
    adapters = (each.resolve() / FILES[ADAPTER] for each in (folder, manifest.parent))
    return Bundle(folder.resolve(), *_read(manifest), next(filter(Path.exists, adapters), None))


def _is_fitted_without_adapter(folder: Path) -> bool:
    if (path := folder / FILES["frames"]).exists():
        return "adapter" not in weights.load(path, "frames").card
    return (path := folder / FILES["default"]).exists() and "adapter" not in combination.load(path).card


@cache  # once per process
def _warn_of_skimming(folder: Path) -> None:
    logger.warning("%s is not used: the encoder now reads every word.", folder / SKIMMING)


def for_language(language: str | None, models: Models = None) -> Models:
    """`models`, or by default the shipped bundle that knows the language, set to that language."""
    if language is None:
        return models
    code = code_of(language)
    is_needed = models is None and code != "en" and bundle(MULTILINGUAL).knows(code)
    found = bundle(MULTILINGUAL if is_needed else models)
    return found.speaking(code) if found.is_multilingual else found


def needs_multilingual(shares: Mapping[str, float]) -> bool:
    """Whether enough of the text is in languages that only the multilingual models know."""
    return (
        sum(shares[code] for code in shares if code != "en" and bundle(MULTILINGUAL).knows(code))
        >= REAL_SHARE
    )


def _read(manifest: Path) -> tuple[str, str]:
    try:
        stated = json.loads(files.read_text(manifest))
        files.check_version(manifest, stated.get("version", 1), _VERSION)
        if unknown := stated.keys() - {"version", "encoder", "revision", "splitter"}:
            raise ValueError(f"{min(unknown)!r} is not one of its keys")
        name, revision = stated["encoder"].strip(), stated.get("revision")
    except (ValueError, KeyError, AttributeError, TypeError) as error:
        example = '{"version": 1, "encoder": "NAME or FOLDER", "revision": "COMMIT", "splitter": "en"}'
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise FramesError(f"{manifest}: {cause}. It should look like {example}") from error
    if (manifest.parent / name).is_dir():
        name, revision = str((manifest.parent / name).resolve()), None
    return f"{name}@{revision}" if revision else name, str(stated.get("splitter", "en"))
