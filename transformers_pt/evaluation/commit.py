"""The commit of this package's code, for a paper to cite."""

import json
import subprocess
from importlib import metadata
from pathlib import Path
from typing import Any

from transformers_pt.system import software

_ROOT = Path(__file__).parents[2]


def code() -> dict[str, Any]:
    """The `commit`, and whether files were `modified` since. Both are None for a copy from a wheel."""
    found = {"commit": None, "modified": None, "sha256": software.source_checksum()}
    # Git would also answer for a user's repository that holds the environment, or a copy of the package.
    if (_ROOT / ".git").exists() and (_ROOT / "CITATION.cff").exists():
        changes = _git("status", "--porcelain", "--", "transformers_pt", "topics", "qrels", "experiments")
        if changes is not None:
            return found | {"commit": _git("rev-parse", "HEAD"), "modified": bool(changes)}
    for installed in metadata.distributions(name="pyterrier-frames", path=[str(_ROOT)]):
        if origin := json.loads(installed.read_text("direct_url.json") or "{}").get("vcs_info"):  # PEP 610
            return found | {"commit": origin["commit_id"], "modified": False}
    return found


def _git(*arguments: str) -> str | None:
    try:
        command = ["git", "--no-optional-locks", "-C", str(_ROOT), *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return None
