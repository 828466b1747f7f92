format: 1
id: steps-demo
title: Geometry in steps
description: An example of decomposed problems. Its runs are invented; the second stands for a system that was given the cards.
language: en
tasks:
  - id: main
    title: Geometry in steps
    kind: decomposed
    questions: questions.tsv
    concepts: concepts.tsv
    images: images
    runs:
      - { team: north, file: runs/plain.tsv }
      - { team: north, file: runs/with-cards.tsv }
    schedule: { questions: 2026-01-05 09:00 }
