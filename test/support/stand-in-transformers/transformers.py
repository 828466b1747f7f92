"""Scripted models, each in a JSON file whose path is its name. A token is a word, and "##" joins it to the last.

A masked model has, for each text, the probabilities of the tokens for its first mask. A model like T5 has "spans",
with those of what it writes. Each text that a model reads is added to seen.txt.
"""

import json
import math
from pathlib import Path
from types import SimpleNamespace

from torch import Rows

SPECIAL = ["<s>", "</s>", "<mask>", "<extra_id_0>", "<extra_id_1>"]
VOCABULARY = list(SPECIAL)


def ids_of(text):
    VOCABULARY.extend(word for word in dict.fromkeys(text.split()) if word not in VOCABULARY)
    return [VOCABULARY.index(word) for word in text.split()]


def read(ids):
    text = " ".join(VOCABULARY[token] for token in ids[1:-1])
    with open("seen.txt", "a") as seen:
        print(text, file=seen)
    return text


class Scripted:
    def __init__(self, name):
        self.script = json.loads(Path(name).read_text())

    @classmethod
    def from_pretrained(cls, name):
        return cls(name)


class AutoTokenizer(Scripted):
    all_special_ids = range(len(SPECIAL))
    eos_token_id = 1
    mask_token = "<mask>"
    mask_token_id = 2
    model_max_length = 12

    def __call__(self, text, truncation, return_tensors=None):
        return {"input_ids": [0, *ids_of(text.replace(".", " ."))[: self.model_max_length - 2], 1]}

    def get_vocab(self):
        return SPECIAL if "spans" in self.script else SPECIAL[:3]

    def convert_tokens_to_ids(self, token):
        return VOCABULARY.index(token)

    def decode(self, ids, skip_special_tokens=False):
        words = [VOCABULARY[token] for token in ids if not (skip_special_tokens and token in self.all_special_ids)]
        return " ".join(words).replace(" ##", "")


class Logits:
    def __init__(self, rows, script):
        self.rows = rows
        self.script = script

    def __getitem__(self, places):
        assert all(row.index(AutoTokenizer.mask_token_id) == places[1] for row in self.rows)
        chances = [self.script.get(read(row), {}) for row in self.rows]
        return Rows([{ids_of(word)[0]: math.log(p) for word, p in one.items()} for one in chances])


class AutoModelForMaskedLM(Scripted):
    def __call__(self, input_ids):
        return SimpleNamespace(logits=Logits(input_ids.tolist(), self.script))


class AutoModelForSeq2SeqLM(Scripted):
    def generate(self, input_ids, **_):
        spans = self.script["spans"].get(read(input_ids), {})
        return SimpleNamespace(
            sequences=Rows([ids_of(span) for span in spans]),
            sequences_scores=Rows([math.log(p) for p in spans.values()]),
        )
