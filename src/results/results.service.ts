import { Injectable } from '@nestjs/common';
import { type CampaignScope, organizes, type TaskScope } from '../campaigns/scope.js';
import { found, Refusal } from '../platform/refusal.js';
import type { Publication } from './publication.entity.js';
import { Publications } from './publications.service.js';
import type { ResultsQuery } from './results.dto.js';
import { Scorer } from './scorer.service.js';
import type { TaskResults } from './task-results.js';

export interface VisibleResults {
  publication: Publication | null;
  tasks: (TaskResults & { live: boolean })[];
}

/** Everyone gets the ranking; the detail by question is for the run's own team. */
function publishedView(results: TaskResults, { team, timeline }: TaskScope): TaskResults {
  const detailed = (teamId: string): boolean => teamId === team?.id && timeline.questionsReleased;
  return {
    ...results,
    questions: results.runs.some(({ teamId }) => detailed(teamId)) ? results.questions : [],
    runs: results.runs.map((run) => (detailed(run.teamId) ? run : { ...run, byQuestion: [] })),
    notices: [],
  };
}

/** The one place that decides which figures a caller may see. */
@Injectable()
export class Results {
  constructor(
    private readonly scorer: Scorer,
    private readonly publications: Publications,
  ) {}

  async visibleTo(scope: CampaignScope, query: ResultsQuery): Promise<VisibleResults> {
    const publication = await this.publications.latest(scope.campaign);
    const wanted = query.task ? [found(scope.tasks.find(({ task }) => task.slug === query.task))] : scope.tasks;
    const tasks: VisibleResults['tasks'] = [];
    for (const task of wanted) {
      const published = publication?.tasks.find(({ id }) => id === task.task.slug);
      if (organizes(task) && query.view !== 'published') tasks.push({ ...(await this.scorer.score(task)), live: true });
      else if (published)
        tasks.push({ ...(organizes(task) ? published : publishedView(published, task)), live: false });
    }
    if (tasks.length === 0 && (!organizes(scope) || query.view === 'published')) {
      throw new Refusal(403, 'not-published', {
        en: 'The results are not published yet.',
        fr: 'Les résultats ne sont pas encore publiés.',
      });
    }
    return { publication, tasks };
  }
}
