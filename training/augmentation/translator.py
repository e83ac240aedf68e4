"""A local translation model, run on length-sorted batches of sentences."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import torch
import transformers

from inference.errors import UserError
from training.augmentation.decoding import Prompt, decode
from training.augmentation.families import HOW_TO_FETCH, Family, Job
from training.encoder.device import best_device, mixed_precision

# Together they bound the attention cache, which is most of the memory beside the weights.
_BATCH_ROWS, _BATCH_TOKENS = 256, 6144


class Translator:
    def __init__(self, folder: Path, family: Family) -> None:
        self._family = family
        device = best_device()
        transformers.logging.disable_progress_bar()
        try:
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
                folder, local_files_only=True, trust_remote_code=False
            )
            self.model: Any = transformers.AutoModelForSeq2SeqLM.from_pretrained(
                folder,
                local_files_only=True,
                trust_remote_code=False,
                dtype=_precision(device),
                # For one new token at a time, a CPU's fused attention takes three times as long.
                attn_implementation="eager" if device.type == "cpu" else None,
            )
        except Exception as error:  # transformers passes on the errors of many libraries
            cause = str(error).strip().partition("\n")[0]
            raise UserError(
                f"The translator in {folder} cannot be loaded ({cause}). {HOW_TO_FETCH}"
            ) from None
        self.model.to(device).eval()

    def prompt(self, job: Job) -> Prompt:
        ids = self._family.input_ids(self.tokenizer, job)
        # Only a loop runs this long.
        return Prompt(ids, self._family.forced_ids(self.tokenizer, job), 2 * len(ids) + 4)

    def translate(self, jobs: Iterable[Job]) -> Iterator[dict[Job, str]]:
        """Each batch's translations, as it finishes."""
        prompts = {job: self.prompt(job) for job in jobs}
        # Longest first: a lack of memory shows at once, and the time left is never too low.
        order = sorted(prompts, key=lambda job: (-len(prompts[job].ids), prompts[job].ids, job))
        start = 0
        while start < len(order):
            rows = min(_BATCH_ROWS, max(1, _BATCH_TOKENS // len(prompts[order[start]].ids)))
            batch = order[start : start + rows]
            outputs = decode(self.model, [prompts[job] for job in batch])
            yield dict(zip(batch, map(self._text, outputs), strict=True))
            start += rows

    def _text(self, ids: list[int]) -> str:
        return " ".join(self.tokenizer.decode(ids, skip_special_tokens=True).split())


def _precision(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it. T5 overflows in float16."""
    one = torch.ones(1, 1, device=device)
    with mixed_precision(device):
        return torch.bfloat16 if (one @ one).dtype == torch.bfloat16 else torch.float32
