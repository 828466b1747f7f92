format: 1
id: claims-demo
title: Claims about the planets
description: An example of classification. Its labels are model-labelled, and its runs are invented.
language: en
tasks:
  - id: main
    title: Claims about the planets
    kind: classification
    settings: { preset: claims }
    questions: questions.tsv
    runs:
      - { team: north, file: runs/careful.tsv }
      - { team: south, file: runs/eager.tsv }
    schedule: { questions: 2026-01-05 09:00 }
