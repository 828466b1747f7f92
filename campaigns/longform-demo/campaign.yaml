format: 1
id: longform-demo
title: Everyday science, with sources
description: An example of long answers with citations. A language model wrote its documents, nuggets and runs, and its judgments are model-labelled. One citation is disputed, and the third question is left to judge.
language: en
tasks:
  - id: main
    title: Everyday science
    kind: longform
    settings: { max_words: 120 }
    corpus: corpus.jsonl
    questions: questions.tsv
    nuggets: nuggets.tsv
    guidelines: guidelines.md
    runs:
      - { team: north, file: runs/grounded.jsonl }
      - { team: south, file: runs/fluent.jsonl }
      - { team: west, file: runs/terse.jsonl }
    judgments: judgments.tsv
    schedule: { questions: 2026-01-05 09:00 }
