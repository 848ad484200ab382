"""A masked language model under test, which rates given words for a gap."""

from collections.abc import Sequence

import torch

from probe_tui.models.network.pretrained import Pretrained
from probe_tui.models.network.tensors import Inputs, encode


class GapFiller(Pretrained):
    auto_class = "AutoModelForMaskedLM"
    purpose = "a masked language model"
    tries_batching = True

    def chances(
        self, gaps: Sequence[tuple[str, str]], words: Sequence[Sequence[str]]
    ) -> list[dict[str, float] | None]:
        """The log-probability of each word's first piece in its gap, or None if the gap is out of reach."""
        if not gaps:
            return []
        masked = [self.tokenizer.mask_token.join(map(self.plain.escaped, gap)) for gap in gaps]
        encoded = encode(self.tokenizer, self.info.max_tokens, masked)
        distinct = list(dict.fromkeys(word for own in words for word in own))
        unknown = [self.tokenizer.unk_token_id or 0]
        ids = [(pieces or unknown)[0] for pieces in self.piece_ids(distinct)]
        places = {word: place for place, word in enumerate(distinct)}

        def under_the_mask(inputs: Inputs) -> list[list[float]]:
            masks = (inputs["input_ids"] == self.tokenizer.mask_token_id).int().argmax(1)
            logits = self.logits_at(inputs, torch.arange(len(masks), device=self.device), masks)
            return logits.float().log_softmax(-1)[:, ids].tolist()

        rows = self.in_batches(encoded, under_the_mask)
        return [
            {word: row[places[word]] for word in own} if self.tokenizer.mask_token_id in tokens else None
            for row, own, tokens in zip(rows, words, encoded["input_ids"], strict=True)
        ]
