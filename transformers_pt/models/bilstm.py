"""SuperFrame's network. Importing this module imports torch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn


class BiLSTM(nn.Module):
    """A bidirectional LSTM over fixed word vectors, max-pooled, with a linear layer to the frames."""

    def __init__(self, width: int, hidden: int, classes: int) -> None:
        super().__init__()
        # Two one-way LSTMs over padded input run several times faster on a CPU than a packed sequence.
        self.forwards = nn.LSTM(width, hidden, batch_first=True)
        self.backwards = nn.LSTM(width, hidden, batch_first=True)
        self.dropout = nn.Dropout(0.3)
        self.frames = nn.Linear(2 * hidden, classes)

    def forward(self, texts: Sequence[Sequence[int]], table: np.ndarray) -> torch.Tensor:
        """Logits for texts given as row numbers of `table`."""
        return self.frames(self.encode(texts, table))

    def encode(self, texts: Sequence[Sequence[int]], table: np.ndarray) -> torch.Tensor:
        """A vector a text: the part of the network that a second task shares."""
        device = self.frames.weight.device
        lengths = torch.tensor([len(text) for text in texts], device=device)
        padding = torch.arange(int(lengths.max()), device=device)[None, :, None] >= lengths[:, None, None]
        pooled = []
        for lstm, step in ((self.forwards, 1), (self.backwards, -1)):
            vectors = [torch.from_numpy(table[list(text[::step])]) for text in texts]
            states, _ = lstm(self.dropout(nn.utils.rnn.pad_sequence(vectors, batch_first=True).to(device)))
            pooled.append(states.masked_fill(padding, -1).amax(dim=1))
        return self.dropout(torch.cat(pooled, dim=1))
