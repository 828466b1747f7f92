format: 1
id: stories-demo
title: Very short stories
description: An example of side-by-side comparison. Its stories and votes are invented, and the third premise is left to judge.
language: en
tasks:
  - id: main
    title: Very short stories
    kind: pairwise
    settings: { preset: stories }
    questions: premises.tsv
    guidelines: guidelines.md
    runs:
      - { team: north, file: runs/planner.jsonl }
      - { team: south, file: runs/drafter.jsonl }
      - { team: west, file: runs/rambler.jsonl }
    judgments: votes.tsv
    schedule: { questions: 2026-01-05 09:00 }
