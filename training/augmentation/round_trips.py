"""Takes answers into each pivot language and back, sentence by sentence."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from inference.progress import Progress, part_of
from training.augmentation.cache import TranslationCache
from training.augmentation.families import Job
from training.augmentation.sentences import has_words, join_sentences, split_sentences

# Gives the translations batch by batch.
Translate = Callable[[Sequence[Job]], Iterator[dict[Job, str]]]


@dataclass(frozen=True)
class RoundTrip:
    language: str
    pivot: str
    # For each of the answer's sentences: as written, in the pivot, and back again.
    written: list[str]
    abroad: list[str]
    returned: list[str]

    @property
    def text(self) -> str:
        return join_sentences(self.returned, self.language)


def round_trips(
    answers: Iterable[tuple[str, str, Sequence[str]]],
    translate: Translate,
    cache: TranslationCache,
    progress: Progress,
) -> list[list[RoundTrip]]:
    """Takes each answer with its language and pivots. No sentence is translated twice."""
    plans = [(split_sentences(answer), language, pivots) for answer, language, pivots in answers]
    outward = [
        Job(language, pivot, sentence)
        for sentences, language, pivots in plans
        for pivot in pivots
        for sentence in sentences
    ]
    there = _translated(outward, translate, cache, part_of(progress, 0, 500, 1000))
    homeward = {job: Job(job.target, job.source, text) for job, text in there.items()}
    back = _translated(homeward.values(), translate, cache, part_of(progress, 500, 500, 1000))

    def trip(sentences: list[str], language: str, pivot: str) -> RoundTrip:
        jobs = [Job(language, pivot, sentence) for sentence in sentences]
        abroad, returned = [there[job] for job in jobs], [back[homeward[job]] for job in jobs]
        return RoundTrip(language, pivot, sentences, abroad, returned)

    return [
        [trip(sentences, language, pivot) for pivot in pivots]
        for sentences, language, pivots in plans
    ]


def _translated(
    jobs: Iterable[Job], translate: Translate, cache: TranslationCache, progress: Progress
) -> dict[Job, str]:
    distinct = list(dict.fromkeys(jobs))
    done = {job: job.sentence for job in distinct if not has_words(job.sentence)}
    done |= cache.find(distinct)
    missing = [job for job in distinct if job not in done]
    finished, total = 0, sum(len(job.sentence) for job in missing)
    for batch in translate(missing) if missing else ():
        cache.add(batch)
        done |= batch
        finished += sum(len(job.sentence) for job in batch)
        progress(finished, total)
    return done
