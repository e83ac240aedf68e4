"""What became of a question's round trips."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from training.augmentation.defects import Reason
from training.augmentation.selection import Candidate, Verdicts
from training.grading.examples import Examples, Variants


@dataclass(frozen=True)
class Outcome:
    examples: Examples
    candidates: list[Candidate]
    verdicts: Verdicts
    band: tuple[float, float] | None

    @property
    def kept(self) -> list[Candidate]:
        return [c for c, why in zip(self.candidates, self.verdicts, strict=True) if why is None]

    @property
    def dropped(self) -> list[tuple[Candidate, Reason]]:
        return [(c, why) for c, why in zip(self.candidates, self.verdicts, strict=True) if why]

    def with_variants(self) -> Examples:
        kept = self.kept
        sources = np.array([variant.source for variant in kept], np.intp)
        variants = Variants([v.text for v in kept], sources, self.examples.scores[sources])
        return replace(self.examples, variants=variants)

    def summary(self) -> str:
        """Counts only: it may end up in a log."""
        kept, answers = self.kept, len(self.examples.answers)
        lines = [
            f"{self.examples.question.name}: kept {len(kept)} of {len(self.candidates)} round "
            f"trips, as variants of {len({v.source for v in kept})} of {answers} marked answers.",
            *self._table(),
        ]
        if self.band:
            lines.append(f"  Similarity band: {self.band[0]:.4f} to {self.band[1]:.4f}")
        lines += self._classes()
        if flaws := Counter(variant.defect for variant in kept if variant.defect):
            listed = ", ".join(f"{count} {reason}" for reason, count in flaws.most_common())
            lines.append(f"  Kept although `--select balanced` would drop them: {listed}")
        return "\n".join(lines)

    def _table(self) -> list[str]:
        pivots = list(dict.fromkeys(candidate.pivot for candidate in self.candidates))
        counts = Counter(zip(self.verdicts, (c.pivot for c in self.candidates), strict=True))
        rows: list[tuple[str, list[int] | list[str]]] = [("", ["all", *pivots])]
        for verdict in (None, *Reason):
            by_pivot = [counts[verdict, pivot] for pivot in pivots]
            if verdict is None or any(by_pivot):
                label = f"dropped: {verdict}" if verdict else "kept"
                rows.append((label, [sum(by_pivot), *by_pivot]))
        return [f"  {label:26}" + "".join(f" {cell:>4}" for cell in row) for label, row in rows]

    def _classes(self) -> list[str]:
        scores, lines = self.examples.scores, []
        added = scores[[variant.source for variant in self.kept]]
        for k, item in enumerate(self.examples.question.modelled_items):
            levels = np.unique(scores[~np.isnan(scores[:, k]), k])
            counts = (
                f"{level:g}: {(scores[:, k] == level).sum()}+{(added[:, k] == level).sum()}"
                for level in levels
            )
            lines.append(f"  Item {item.name}, answers+variants by score: {', '.join(counts)}")
        return lines
