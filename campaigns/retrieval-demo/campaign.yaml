format: 1
id: retrieval-demo
title: Repairs at home
description: An example of document retrieval. A language model wrote its documents and runs, and its grades are model-labelled. One dispute is left to settle.
language: en
tasks:
  - id: main
    title: Repairs at home
    kind: retrieval
    settings: { depth: 3 }
    corpus: corpus.jsonl
    questions: topics.tsv
    guidelines: guidelines.md
    runs:
      - { team: north, file: runs/keywords.run }
      - { team: north, file: runs/hybrid.tsv }
      - { team: south, file: runs/vectors.run }
    judgments: judgments.tsv
    schedule: { questions: 2026-01-05 09:00 }
