format: 1
id: equer-demo
title: Campagne de démonstration
description: >-
  Une petite campagne de questions-réponses à la manière d'EQueR, pour découvrir Palmares.
  Les textes, les questions, les runs et les jugements ont été produits par un modèle de langue ;
  les équipes sont fictives. Rien ici ne constitue un avis médical.
language: fr
timezone: Europe/Paris
tasks:
  - id: general
    title: Tâche générale
    kind: qa
    guidelines: guidelines.md
    corpus: general/corpus.jsonl
    units: [answer, passage]
    questions: general/questions.tsv
    schedule:
      corpus: 2025-01-06 09:00
      questions: 2025-02-03 09:00
      deadline: 2025-02-10 23:59
    runs:
      - { team: lutece, file: general/runs/lutece-1.tsv }
      - { team: lutece, file: general/runs/lutece-2.tsv }
      - { team: armorique, file: general/runs/armorique-1.tsv }
      - { team: occitanie, file: general/runs/occitanie-1.tsv }
    judgments: general/judgments.tsv

  - id: medical
    title: Tâche médicale
    kind: qa
    guidelines: guidelines.md
    corpus: medical/corpus.jsonl
    units: [answer, passage]
    questions: medical/questions.tsv
    # No deadline, so that the task takes uploads on any date.
    schedule:
      corpus: 2025-01-06 09:00
      questions: 2025-02-03 09:00
    runs:
      - { team: lutece, file: medical/runs/lutece-1.tsv }
      - { team: armorique, file: medical/runs/armorique-1.tsv }
      - { team: occitanie, file: medical/runs/occitanie-1.tsv }
    judgments: medical/judgments.tsv
