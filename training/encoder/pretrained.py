"""A pretrained encoder and its tokeniser, loaded from a folder and never from the network."""

import copy
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import torch
import transformers
from optimum.utils import NormalizedTextConfig

from inference.errors import UserError
from inference.model.folder import Provenance
from inference.model.tokenizer import Tokens
from training.encoder.device import best_device
from training.encoder.tokenizer import check_same_ids, convert_tokenizer
from training.hub import locate

_LONGEST_WINDOW = 512


class Pretrained:
    def __init__(self, name: str) -> None:
        folder = locate(name, "encoder")
        is_local = Path(name).is_dir()
        # A local folder is recorded by its name alone: its path may hold a person's name.
        self.name = folder.resolve().name if is_local else name
        self.revision = None if is_local else folder.name
        transformers.logging.disable_progress_bar()
        try:
            self._source = transformers.AutoTokenizer.from_pretrained(
                folder, local_files_only=True, trust_remote_code=False
            )
            torch.manual_seed(0)  # for a pooler that the checkpoint lacks
            self._encoder = transformers.AutoModel.from_pretrained(
                folder,
                local_files_only=True,
                trust_remote_code=False,
                dtype=torch.float32,
                # On short texts it is the faster one to train, and it exports as plain operators.
                attn_implementation="eager",
            ).eval()
        except Exception as error:  # transformers passes on the errors of many libraries
            cause = str(error).strip().partition("\n")[0]
            raise UserError(
                f"The encoder {name} cannot be loaded: {cause} "
                "Fetch it again with `python -m training.fetch`, or choose a BERT-like encoder."
            ) from None
        if getattr(self._encoder.config, "is_encoder_decoder", False):
            raise UserError(f"{name} is no plain encoder. Choose a BERT-like encoder.")
        self.config = NormalizedTextConfig(self._encoder.config)
        # RoBERTa's family numbers positions from just after the padding id.
        reserved = getattr(self._encoder.embeddings, "padding_idx", -1) + 1
        window = min(_LONGEST_WINDOW, self._encoder.config.max_position_embeddings - reserved)
        self.tokenizer = convert_tokenizer(self._source, window)

    def encode(self, texts: Sequence[str]) -> list[Tokens]:
        """Tokenise as the app will, having checked a sample against transformers."""
        check_same_ids(self.tokenizer, self._source, texts[:200])
        return self.tokenizer.encode(texts)

    def encode_to_fit(self, texts: Sequence[str]) -> list[Tokens]:
        """As `encode`, with each text cut to the window."""
        return [tokens.head(self.tokenizer.spec.window) for tokens in self.encode(texts)]

    def fresh_encoder(self, *, train_embeddings: bool) -> transformers.PreTrainedModel:
        """A copy to fine-tune. Frozen word embeddings, often most of the weights, are shared."""
        words = self._encoder.get_input_embeddings().weight
        shared = {} if train_embeddings else {id(words): words}
        encoder: transformers.PreTrainedModel = copy.deepcopy(self._encoder, shared)
        encoder.get_submodule("embeddings").requires_grad_(train_embeddings)
        return encoder

    def provenance(self, recipe: str, seed: int) -> Provenance:
        libraries = ("marutsuke", "torch", "transformers", "tokenizers", "onnx")
        return Provenance(
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            encoder=self.name,
            encoder_revision=self.revision,
            recipe=recipe,
            seed=seed,
            device=best_device().type,
            libraries={name: version(name) for name in libraries},
        )
