"""An encoder with a head. Rubric items and scale scores are both its outputs."""

from contextlib import nullcontext
from typing import Any

import torch
from torch import Tensor, nn

# Brings a sum over the tokens of an ordinary answer to about the size of a mean.
_TYPICAL_TOKENS = 60


class AttentionHead(nn.Module):
    """For each output, its own attention pooling, plus a tally over all tokens.

    A weighted mean cannot count; the tally lets "names three of the steps" add up.
    """

    def __init__(self, hidden: int, outputs: int) -> None:
        super().__init__()
        self.query, self.value, self.tally = (nn.Linear(hidden, outputs) for _ in range(3))
        for parameter in self.parameters():
            nn.init.zeros_(parameter)
        nn.init.normal_(self.value.weight, std=0.02)

    def forward(self, encoded: Any, mask: Tensor | None) -> tuple[Tensor, Tensor]:
        states = encoded.last_hidden_state.float()
        relevance, tally = self.query(states), self.tally(states)
        if mask is not None:
            relevance = relevance.masked_fill(~mask[..., None], -1e4)
            tally = tally * mask[..., None]
        attention = relevance.softmax(1)
        parts = attention * self.value(states) + tally / _TYPICAL_TOKENS
        # The order of a sum varies with the batch's size, which shows in float32's last digit.
        return parts.double().sum(1).float(), attention

    @torch.no_grad()
    def rescale(self, stretch: Tensor, shift: Tensor) -> None:
        """From now on, gives `stretch * outputs + shift`."""
        for layer in (self.value, self.tally):
            layer.weight.mul_(stretch[:, None])
            layer.bias.mul_(stretch)
        self.value.bias.add_(shift)  # the attention sums to 1


class ClsHead(nn.Module):
    """BERT's own head on [CLS], as both papers use it. Its attention is all zeros."""

    def __init__(self, hidden: int, outputs: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.1)
        self.value = nn.Linear(hidden, outputs)
        nn.init.normal_(self.value.weight, std=0.02)
        nn.init.zeros_(self.value.bias)

    def forward(self, encoded: Any, mask: Tensor | None) -> tuple[Tensor, Tensor]:
        states = encoded.last_hidden_state
        pooled = getattr(encoded, "pooler_output", None)
        pooled = states[:, 0] if pooled is None else pooled
        return self.value(self.dropout(pooled.float())), states[..., :1].float() * 0


class Network(nn.Module):
    """Gives outputs [batch, outputs] and attention [batch, tokens, outputs]."""

    def __init__(self, encoder: nn.Module, head: nn.Module) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = head

    def forward(self, input_ids: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        encoded = self.encoder(input_ids=input_ids, attention_mask=mask)
        # The export has no autocast to leave, and traces more simply without the block.
        exact = torch.autocast(input_ids.device.type, enabled=False)
        with nullcontext() if torch.compiler.is_exporting() else exact:
            outputs: tuple[Tensor, Tensor] = self.head(encoded, mask)
        return outputs

    def trained_weights(self) -> dict[str, Tensor]:
        """A copy of what training changes, for `load_state_dict(..., strict=False)`."""
        return {
            name: parameter.detach().to("cpu", copy=True)
            for name, parameter in self.named_parameters()
            if parameter.requires_grad
        }
