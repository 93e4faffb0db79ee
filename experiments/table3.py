"""Table 3 of Syed et al. 2023, as a script to copy and edit. Unedited, it equals `pt-frames table3`."""

import sys

import pyterrier as pt

import transformers_pt as tp
from transformers_pt.cli import guarded, table3
from transformers_pt.cli.parser import Parser


def variants(setup: table3.Setup) -> dict[str, pt.Transformer]:
    """The 15 variants. Add a line, and it is a row of the table."""
    thread = tp.Comments(setup.collection.discussions) >> tp.Clean()
    bm25, overlap, colbert = tp.BM25(corpus=thread), tp.Overlap(), tp.ColBERT()

    def irframe(scorer: pt.Transformer) -> pt.Transformer:
        return (thread >> tp.QueryVariants(scorer, frames=setup.frames)) % setup.depth

    irfr = irframe(tp.BM25(matches_only=True))
    supfr = thread >> setup.superframe
    post = tp.FuseWith(setup.informativeness)
    return {
        "IRFr_BM25": irfr,
        "IRFr_SBERT": irframe(tp.SBERT()),
        "IRFr_ColBERT": irframe(colbert),
        "IRFr_BM25_rr_BM25": irfr >> tp.ByTopic(bm25),
        "IRFr_BM25_rr_overlap": irfr >> tp.ByTopic(overlap),
        "IRFr_BM25_rr_ColBERT": irfr >> tp.ByTopic(colbert),
        "IRFr_BM25_rr_BM25_post": irfr >> tp.ByTopic(bm25) >> post,
        "IRFr_BM25_rr_overlap_post": irfr >> tp.ByTopic(overlap) >> post,
        "IRFr_BM25_rr_ColBERT_post": irfr >> tp.ByTopic(colbert) >> post,
        "SupFr_rr_BM25": supfr >> tp.ByTopic(bm25),
        "SupFr_rr_overlap": supfr >> tp.ByTopic(overlap),
        "SupFr_rr_ColBERT": supfr >> tp.ByTopic(colbert),
        "SupFr_rr_BM25_post": supfr >> tp.ByTopic(bm25) >> post,
        "SupFr_rr_overlap_post": supfr >> tp.ByTopic(overlap) >> post,
        "SupFr_rr_ColBERT_post": supfr >> tp.ByTopic(colbert) >> post,
    }


def experiment(setup: table3.Setup) -> None:
    # This adds `default` and the baselines, and runs each pipeline once for all criteria. pt.Experiment gets
    # the rankings, not the pipelines, so that no discussion is scored by weights that were fitted on it.
    trial = setup.run(variants(setup))
    per_query = {
        criterion: pt.Experiment(
            trial.rankings, trial.topics, qrels, trial.measures, perquery=True, filter_by_qrels=True
        )
        for criterion, qrels in trial.qrels.items()
    }
    setup.report(trial.table(per_query))


if __name__ == "__main__":
    parser = Parser(description=__doc__)
    table3.add_arguments(parser)
    args = parser.parse_args()
    sys.exit(guarded(lambda: experiment(table3.Setup(args, command=["python", sys.argv[0]]))))
