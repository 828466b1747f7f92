import { Injectable } from '@nestjs/common';
import { type EntityManager, In } from 'typeorm';
import type { Task } from '../../campaigns/task.entity.js';
import { type TaskChange, Tasks } from '../../campaigns/tasks.service.js';
import { aboutTask, someIds } from '../../campaigns/wording.js';
import { hasBoardAfterResults, hasLiveBoard, standingsOnBoard } from '../../evaluation/leaderboard.js';
import type { RunStanding } from '../../evaluation/ranking.js';
import { isPrivate } from '../../evaluation/split.js';
import { type QuestionChanges, Questions } from '../../questions/questions.service.js';
import { Run } from '../../runs/run.entity.js';
import { latestTerms } from '../publications.store.js';
import { guardsKey } from '../visible-results.js';

function hasRuns(manager: EntityManager, { id }: Task, standings: RunStanding[]): Promise<boolean> {
  return manager.existsBy(Run, { taskId: id, status: In(['checking', 'accepted']), standing: In(standings) });
}

const isPublic = ({ rules, rehearsal }: Task): boolean => rules.leaderboard?.audience === 'public' && !rehearsal;

/** Asks before an edit makes a leaderboard show what was hidden when the runs were sent. */
@Injectable()
export class BoardExposure {
  constructor(tasks: Tasks, questions: Questions) {
    tasks.changed.listen((manager, change) => this.weighRules(manager, change));
    questions.changing.listen((manager, changes) => this.weighQuestions(manager, changes));
  }

  private async weighRules(manager: EntityManager, { before, task, consent }: TaskChange): Promise<void> {
    const onBoard = standingsOnBoard(task.rules);
    const newlyShown = onBoard.filter((standing) => !standingsOnBoard(before.rules).includes(standing));
    if (newlyShown.length > 0 && (await hasRuns(manager, task, newlyShown))) {
      consent.ask(
        aboutTask(task, {
          en: 'the leaderboard will show the scores of the runs already sent, with their teams’ names.',
          fr: 'le classement en direct montrera les scores des runs déjà déposés, avec le nom de leurs équipes.',
        }),
      );
    }
    const grader = task.rules.leaderboard?.grader;
    if (grader !== undefined && grader !== before.rules.leaderboard?.grader) {
      const consequence = aboutTask(task, {
        en: `the leaderboard will rank by the labels of the model ${grader}. Nothing is sent to it until you start it, under Settings › Leaderboard.`,
        fr: `le classement en direct suivra les jugements du modèle ${grader}. Rien ne lui est envoyé tant que vous ne l’avez pas lancé, sous Réglages › Classement.`,
      });
      if (await hasRuns(manager, task, onBoard)) consent.ask(consequence);
      else consent.tell(consequence);
    }
    if (isPublic(task) && !isPublic(before) && (await hasRuns(manager, task, onBoard))) {
      consent.ask(
        aboutTask(task, {
          en: 'anyone will see the teams’ names and scores on the leaderboard, without signing in.',
          fr: 'tout le monde verra les noms et les scores des équipes dans le classement en direct, sans se connecter.',
        }),
      );
    }
    if (hasLiveBoard(before.rules) && !hasLiveBoard(task.rules) && (await hasRuns(manager, task, ['trial']))) {
      consent.ask(
        aboutTask(task, {
          en: 'teams keep their present official runs, and can no longer choose among their others.',
          fr: 'les équipes gardent leurs runs officiels actuels, et ne pourront plus choisir parmi les autres.',
        }),
      );
    }
    if (guardsKey(before) && !guardsKey(task) && (await latestTerms(manager, task.id))) {
      consent.ask(
        aboutTask(task, {
          en: 'teams will be able to open their published runs question by question, and these verdicts can give the key away.',
          fr: 'les équipes pourront ouvrir leurs runs publiés question par question, et ces verdicts peuvent révéler le corrigé.',
        }),
      );
    }
    const followsResults = hasBoardAfterResults(task.rules) && !hasBoardAfterResults(before.rules);
    if (followsResults && !task.takesLaterRuns && (await latestTerms(manager, task.id))?.stage === 'final') {
      consent.tell(
        aboutTask(task, {
          en: 'its results are final already. To let teams upload to the leaderboard, keep the task open for later runs.',
          fr: 'ses résultats sont déjà définitifs. Pour que les équipes alimentent le classement, gardez la tâche ouverte aux runs ultérieurs.',
        }),
      );
    }
  }

  private async weighQuestions(manager: EntityManager, { task, edited, consent }: QuestionChanges): Promise<void> {
    const unveiled = edited.filter(({ before, after }) => isPrivate(before) && !isPrivate(after));
    if (unveiled.length === 0 || !(await hasRuns(manager, task, [...standingsOnBoard(task.rules), 'later']))) return;
    const ids = someIds(unveiled.map(({ after }) => after));
    consent.ask(
      aboutTask(task, {
        en: `private questions become public, and count in the scores that teams see (${ids}).`,
        fr: `des questions privées deviennent publiques, et comptent dans les scores que voient les équipes (${ids}).`,
      }),
    );
  }
}
