"""A saved analysis whose true labels are known, and whose model is as good or as bad as a test likes."""

import numpy as np

from transformers_pt.analysis import saving
from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.findings import Findings, MapFindings, Match
from transformers_pt.analysis.options import Options
from transformers_pt.core.codes import Code
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.languages import Language

SHARES = {"Shops will close": 0.3, "The air is cleaner": 0.1, "Buses are slow": 0.02}


class Survey:
    """Its texts say nothing of their labels, so nothing can be learnt from them."""

    def __init__(self, size=300, *, errors=0.1, seed=0, name="survey"):
        rng = np.random.default_rng(seed)
        self.name, self.ids = name, [f"r{n}" for n in range(size)]
        self.areas = dict(zip(self.ids, rng.choice(["North", "South"], size).tolist(), strict=True))
        self.stances = dict(zip(self.ids, rng.choice(["pro", "con"], size).tolist(), strict=True))
        self.points = {x: {n for n in self.ids if rng.random() < share} for x, share in SHARES.items()}
        self.matched = {
            x: [n for n in self.ids if (n in own) != (rng.random() < errors)]
            for x, own in self.points.items()
        }
        self.read = {n: "con" if rng.random() < errors else x for n, x in self.stances.items()}

    def analysis(self, size=None, codes=None, evidence="text", **options):
        ids = self.ids[:size]
        comments = [Comment(n, f"Answer {n} of them all.", columns=(("Area", self.areas[n]),)) for n in ids]
        codes = codes or [Code(f"p{n}", x, "", (x,), kind="point") for n, x in enumerate(SHARES)]
        matches = {
            code.key: tuple(Match(n, 0.9, None) for n in self.matched.get(code.label, ()) if n in set(ids))
            for code in codes
        }
        frame = Code("economic", "Economic", "", ("It costs.",))
        options = Options(codes=(frame, *codes), stance=True, **options)
        stances = {n: (self.read[n], float(self.read[n] == "pro")) for n in ids}
        findings = Findings(
            *(Discussion(self.name, "Ban cars", comments=tuple(comments)), options.fingerprint(self.name)),
            *(Language(), {}, (), {}, {}, options.codes, {frame.key: ()} | matches, {}),
            MapFindings("Ban cars", evidence, stances, (), len(ids), {}, ()),
        )
        return Analysis.of(options, [findings])

    def saved(self, path, **how):
        saving.save(self.analysis(**how), path)
        return Analysis(path)

    def answered(self, rows):
        points = [[x for x, own in self.points.items() if n in own] for n in rows["comment"]]
        return rows.assign(stance=rows["comment"].map(self.stances), points=points)

    def truth(self, name, group=None):
        own = self.points.get(name, {n for n, x in self.stances.items() if x == name})
        return sum(group in (None, self.areas[n]) for n in own)
