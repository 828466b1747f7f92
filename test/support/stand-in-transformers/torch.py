"""The little of torch that the starter for masked models uses."""

import contextlib

inference_mode = contextlib.nullcontext


class Rows:
    def __init__(self, rows):
        self.rows = rows

    def tolist(self):
        return self.rows

    def log_softmax(self, _):
        """The stand-in models give log-probabilities already, by token."""
        return self

    def topk(self, count):
        best = [sorted(row, key=row.get, reverse=True)[:count] for row in self.rows]
        return Rows([[row[token] for token in tokens] for row, tokens in zip(self.rows, best)]), Rows(best)


tensor = Rows
