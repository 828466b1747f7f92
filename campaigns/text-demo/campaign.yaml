format: 1
id: text-demo
title: The islands of Verrin
description: An example of texts scored against references, about an invented place. Its runs are invented, and its error tags are model-labelled.
language: en
tasks:
  - id: main
    title: The islands of Verrin
    kind: text
    settings: { preset: error-analysis, sample: 2 }
    corpus: corpus.jsonl
    questions: questions.tsv
    runs:
      - { team: north, file: runs/reader.jsonl }
      - { team: south, file: runs/guesser.jsonl }
    judgments: tags.tsv
    schedule: { questions: 2026-01-05 09:00 }
