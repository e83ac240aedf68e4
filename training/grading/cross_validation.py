"""The default recipe's trial: a few folds, whose averaged weights become the model."""

from functools import partial
from itertools import count

import numpy as np

from inference.grading.spec import ItemSpec
from inference.model.graphs import EncoderSpec
from inference.progress import Progress
from training.folds import assign_folds
from training.grading.averaging import FoldAverage
from training.grading.calibrate import calibrate, observed_levels
from training.grading.examples import Examples
from training.grading.recipe import default_schedule, fit_default, new_network, standardisation
from training.grading.tables import fit_tables
from training.grading.trial import Trial, Workshop, joined
from training.grading.wording import Floats


def fold_count(answers: int) -> int:
    """Each fold is a whole fit, and a large sheet can spare a third of its answers."""
    return 5 if answers < 1000 else 3


def default_trial(workshop: Workshop, examples: Examples, progress: Progress) -> Trial:
    pretrained, tokenizer = workshop.pretrained, workshop.pretrained.tokenizer
    texts = pretrained.encode_to_fit(examples.answers)
    fits = fold_count(len(texts))
    folds = assign_folds(examples.answers, np.nansum(examples.scores, 1), fits, workshop.seed)
    splits = [(np.flatnonzero(folds != k), np.flatnonzero(folds == k)) for k in range(fits)]
    sizes = [len(examples.for_training(rows)[0]) for rows, _ in splits]
    steps = sum(default_schedule(pretrained, size, workshop.epochs).steps(size) for size in sizes)
    done = count(1)

    def step() -> None:
        progress(next(done), steps)

    fresh = partial(new_network, pretrained, examples, workshop.seed)
    exporter = workshop.exporter(fresh())
    average = FoldAverage()
    seen, float32, int8 = [], [], []
    for fold, (rows, held_out) in enumerate(splits):
        tables, network = fit_tables(examples, rows, tokenizer), fresh()
        seed = workshop.seed * fits + fold
        fit_default(network, pretrained, examples, rows, tables, seed, step, workshop.epochs)
        # The next fold's answers, so that each is taken once.
        average.add(network, [texts[row] for row in splits[(fold + 1) % fits][1]])
        unseen = [texts[row] for row in held_out]
        seen.append(workshop.observe(tables, examples, held_out))
        float32.append(exporter.read(network, unseen).outputs)
        int8.append(exporter.read(network, unseen, [texts[row] for row in rows]).outputs)

    def export(name: str, with_int8: bool) -> list[EncoderSpec]:
        network = fresh()
        average.load_into(network)
        return [exporter.export(network, name, texts if with_int8 else None)]

    rows = np.concatenate([held_out for _, held_out in splits])
    observations, outputs = joined(seen), np.vstack(float32)
    items, share = calibrated_items(examples, examples.scores[rows], outputs, observations.wording)
    return Trial(
        items=items,
        encoder_share=share,
        tables=fit_tables(examples, np.arange(len(texts)), tokenizer),
        rows=rows,
        seen=observations,
        float32=list(outputs.T[..., None]),
        int8=list(np.vstack(int8).T[..., None]),
        export=export,
    )


def calibrated_items(
    examples: Examples, human: Floats, outputs: Floats, wording: Floats
) -> tuple[list[ItemSpec], float]:
    """Also gives the encoder's share of the blend: by least squares, kept near the middle."""
    means, spreads = standardisation(examples)
    apart, missed = (means + spreads * outputs - wording) / spreads, (human - wording) / spreads
    best = np.nansum(apart * missed) / max(np.square(apart)[~np.isnan(human)].sum(), 1e-9)
    share = float(np.clip((best + 0.6) / 2, 0.1, 0.9))
    estimates = wording + share * apart * spreads
    items = [
        ItemSpec(
            name=item.name,
            mean=means[k],
            spread=spreads[k],
            calibration=calibrate(
                observed_levels(item, examples.scores[:, k]), estimates[:, k], human[:, k]
            ),
        )
        for k, item in enumerate(examples.question.modelled_items)
    ]
    return items, share
