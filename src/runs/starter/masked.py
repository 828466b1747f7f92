"""The part of the starter script that fills in a blank with a masked model.

The server puts all that follows the imports in place of answer() in starter.py, so it imports nothing that the
starter lacks. The packages are imported only when the model is loaded.
"""

from __future__ import annotations

import os
from typing import Any

from starter import Failure, say

# A model of the Hugging Face hub, or a folder. Try FacebookAI/roberta-base and google-t5/t5-small too.
MODEL = os.environ.get("MASKED_MODEL") or "google-bert/bert-base-cased"
BLANK = ""
NAMES = 5
# The longest name, in the model's tokens. Each one more takes more time than the last.
MOST_TOKENS = 4


def answer(question: dict[str, Any]) -> list[dict[str, Any]]:
    """Your system. Returns the likeliest names for the question's blank, the best first."""
    text = question["text"] if BLANK in question["text"] else f"{question['text']} {BLANK}."
    # Several probes may ask for the same fact.
    if text not in KNOWN:
        KNOWN[text] = best_names(filler().candidates(text))
    return [{"answer": name} for name, _ in KNOWN[text]]


def best_names(candidates: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """Each name once, with its log-probability. Punctuation is no name."""
    best: dict[str, tuple[str, float]] = {}
    for text, score in sorted(candidates, key=lambda candidate: -candidate[1]):
        name = " ".join(text.split()).strip(' .,;:!?"')
        if any(letter.isalnum() for letter in name):
            best.setdefault(name.casefold(), (name, score))
    return list(best.values())[:NAMES]


class MaskFiller:
    """BERT and RoBERTa predict one token for each mask, so each length of name is tried in turn.

    A beam search fills the masks from left to right. A name's score is the sum of its tokens' log-probabilities.
    """

    def __init__(self, torch: Any, tokenizer: Any, model: Any) -> None:
        self.torch = torch
        self.tokenizer = tokenizer
        self.model = model

    def candidates(self, text: str) -> list[tuple[str, float]]:
        masked = text.replace(BLANK, self.tokenizer.mask_token, 1)
        ids = self.tokenizer(masked, truncation=True)["input_ids"]
        if self.tokenizer.mask_token_id not in ids:
            return []
        place = ids.index(self.tokenizer.mask_token_id)
        room = self.tokenizer.model_max_length - len(ids) + 1
        found: list[tuple[str, float]] = []
        for length in range(1, min(MOST_TOKENS, room) + 1):
            best = best_names(found)
            # A further token only lowers a score, so a start that is worse than the last name kept leads nowhere.
            floor = best[-1][1] if len(best) == NAMES else float("-inf")
            found += self.search(ids[:place], length, ids[place + 1 :], floor)
        return found

    def search(self, before: list[int], length: int, after: list[int], floor: float) -> list[tuple[str, float]]:
        beams: list[tuple[list[int], float]] = [([], 0.0)]
        for filled in range(length):
            masks = [self.tokenizer.mask_token_id] * (length - filled)
            rows = [before + name + masks + after for name, _ in beams]
            longer = [
                ([*name, token], score + more)
                for (name, score), choices in zip(beams, self.likeliest(rows, len(before) + filled))
                for token, more in choices
                if score + more > floor and self.fits(token, is_first=not name)
            ]
            longer.sort(key=lambda beam: -beam[1])
            # Whole names are all kept, since some will turn out to be the same.
            beams = longer if filled == length - 1 else longer[:NAMES]
            if not beams:
                break
        return [(self.tokenizer.decode(name), score) for name, score in beams]

    def likeliest(self, rows: list[list[int]], place: int) -> list[list[tuple[int, float]]]:
        """For each row, the likeliest tokens at that place, with their log-probabilities."""
        with self.torch.inference_mode():
            logits = self.model(input_ids=self.torch.tensor(rows)).logits[:, place]
        scores, tokens = logits.log_softmax(-1).topk(4 * NAMES)
        return [list(zip(*row)) for row in zip(tokens.tolist(), scores.tolist())]

    def fits(self, token: int, is_first: bool) -> bool:
        """A name starts with a letter or a digit. That rules out BERT's ends of words, such as "##ing"."""
        if token in self.tokenizer.all_special_ids:
            return False
        return not is_first or bool(self.tokenizer.decode([token]).strip()[:1].isalnum())


class SpanFiller:
    """T5 writes a span of any length for one mark, and ends it with the next mark."""

    def __init__(self, tokenizer: Any, model: Any) -> None:
        self.tokenizer = tokenizer
        self.model = model

    def candidates(self, text: str) -> list[tuple[str, float]]:
        ends = [self.tokenizer.convert_tokens_to_ids("<extra_id_1>"), self.tokenizer.eos_token_id]
        inputs = self.tokenizer(text.replace(BLANK, "<extra_id_0>", 1), truncation=True, return_tensors="pt")
        output = self.model.generate(
            **inputs,
            num_beams=2 * NAMES,
            num_return_sequences=2 * NAMES,
            # With the two marks.
            max_new_tokens=MOST_TOKENS + 2,
            eos_token_id=ends,
            length_penalty=0.0,
            return_dict_in_generate=True,
            output_scores=True,
        )
        return [
            (self.tokenizer.decode(tokens, skip_special_tokens=True), score)
            for tokens, score in zip(output.sequences.tolist(), output.sequences_scores.tolist())
            if any(token in ends for token in tokens)
        ]


KNOWN: dict[str, list[tuple[str, float]]] = {}
LOADED: list[MaskFiller | SpanFiller] = []


def filler() -> MaskFiller | SpanFiller:
    if not LOADED:
        LOADED.append(load())
    return LOADED[0]


def load() -> MaskFiller | SpanFiller:
    try:
        import torch  # type: ignore[import-not-found, unused-ignore]
        import transformers  # type: ignore[import-not-found, unused-ignore]
    except ImportError:
        command = "pip install torch transformers"
        raise Failure(say(f"This script needs: {command}", f"Il faut à ce script : {command}")) from None
    library: Any = transformers
    try:
        tokenizer = library.AutoTokenizer.from_pretrained(MODEL)
        if "<extra_id_0>" in tokenizer.get_vocab():
            return SpanFiller(tokenizer, library.AutoModelForSeq2SeqLM.from_pretrained(MODEL))
        if tokenizer.mask_token is not None:
            return MaskFiller(torch, tokenizer, library.AutoModelForMaskedLM.from_pretrained(MODEL))
    except (OSError, ValueError) as error:
        raise Failure(say(f"Cannot load {MODEL}: {error}", f"Impossible de charger {MODEL} : {error}")) from None
    raise Failure(say(f"{MODEL} is not a masked model.", f"{MODEL} n’est pas un modèle à masque."))
