"""Translation speed and memory, against a plain batched `generate` loop.

python benchmarks/translation.py SHEET --id COLUMN --answer COLUMN

Each method translates the same sentences greedily, in a process of its own.
"""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from inference.sheets.reader import read_table
from training.augmentation.families import Job, family_of
from training.augmentation.sentences import has_words, split_sentences
from training.environment import prepare
from training.hub import locate

PLAIN_BATCH = 32


def run(method: str, name: str, jobs: list[Job], cpu_time: bool) -> tuple[float, float, list[str]]:
    """Seconds without loading, peak gigabytes with it, and the translations."""
    prepare()
    import torch
    import transformers

    from training.augmentation.translator import Translator
    from training.encoder.device import best_device

    clock = time.process_time if cpu_time else time.perf_counter
    folder = locate(name, "translator")
    family = family_of(folder, name)
    if method == "marutsuke":
        translator = Translator(folder, family)
        started = clock()
        done = {job: text for batch in translator.translate(jobs) for job, text in batch.items()}
        texts = [done[job] for job in jobs]
    else:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(
            folder, dtype=getattr(torch, method)
        )
        model.to(best_device())
        started, texts = clock(), []
        for start in range(0, len(jobs), PLAIN_BATCH):
            ids = [family.input_ids(tokenizer, job) for job in jobs[start : start + PLAIN_BATCH]]
            outputs = model.generate(
                **tokenizer.pad({"input_ids": ids}, return_tensors="pt").to(model.device),
                forced_bos_token_id=next(iter(family.forced_ids(tokenizer, jobs[0])), None),
                num_beams=1,
                max_new_tokens=2 * max(map(len, ids)) + 4,
            )
            texts += tokenizer.batch_decode(outputs, skip_special_tokens=True)
    seconds = clock() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return seconds, peak, [" ".join(text.split()) for text in texts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("--id", default="id")
    parser.add_argument("--answer", default="answer")
    parser.add_argument("--sentences", type=int, default=256)
    parser.add_argument("--translator", default="google/flan-t5-base")
    parser.add_argument("--language", default="en")
    parser.add_argument("--pivot", default="fr")
    parser.add_argument("--plain", nargs="*", default=["float32"], help="also bfloat16, say")
    parser.add_argument("--cpu-time", action="store_true", help="for one core of a busy machine")
    args = parser.parse_args()
    answers = read_table(args.sheet, args.id, [args.answer]).texts(args.answer)
    sentences = [s for answer in answers for s in split_sentences(answer) if has_words(s)]
    jobs = [Job(args.language, args.pivot, s) for s in sentences[: args.sentences]]
    print(
        "| method | seconds | sentences/s | peak GB | same text as the first |\n" + "|---" * 5 + "|"
    )
    first = None
    for method in (*args.plain, "marutsuke"):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            seconds, peak, texts = pool.submit(
                run, method, args.translator, jobs, args.cpu_time
            ).result()
        first = first or texts
        same = sum(map(str.__eq__, first, texts)) / len(jobs)
        print(f"| {method} | {seconds:.1f} | {len(jobs) / seconds:.1f} | {peak:.1f} | {same:.0%} |")


if __name__ == "__main__":
    main()
