format: 1
id: probes-demo
title: Facts that go together
description: An example of consistency probes, with invented runs. "palmares init --kind probes" made its questions from triples.tsv and templates.tsv.
language: en
tasks:
  - id: main
    title: Facts that go together
    kind: probes
    questions: questions.tsv
    runs:
      - { team: north, file: runs/forward.tsv }
      - { team: south, file: runs/mirror.tsv }
    schedule: { questions: 2026-01-05 09:00 }
