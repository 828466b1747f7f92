format: 1
id: rating-demo
title: Everyday science, rated
description: An example of answers rated on scales. A model wrote its answers, and its ratings are model-labelled. One rating is disputed, and the last question is left to judge.
language: en
tasks:
  - id: main
    title: Everyday science
    kind: rating
    settings:
      criteria:
        - name: accuracy
          question: Is what the answer says true?
          options: { 1: Wrong, 2: Mostly wrong, 3: Half right, 4: Mostly right, 5: Right }
        - name: clarity
          question: Would a child of twelve follow it?
          options: { 1: Not at all, 2: Barely, 3: In part, 4: Mostly, 5: Easily }
    questions: questions.tsv
    guidelines: guidelines.md
    runs:
      - { team: north, file: runs/teacher.tsv }
      - { team: south, file: runs/textbook.tsv }
      - { team: west, file: runs/guesser.tsv }
    judgments: ratings.tsv
    schedule: { questions: 2026-01-05 09:00 }
