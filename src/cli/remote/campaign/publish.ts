import type { Localized } from '../../../evaluation/language.js';
import { describeSample } from '../../../evaluation/sampling/summary.js';
import { firstFew } from '../../../formats/messages/catalog.js';
import { CliRefusal, printJson, printLines, say } from '../../output.js';
import { type Api, askUnlessYes, CAMPAIGN, connect, type Schemas, unwrap } from '../client.js';
import { findCampaign, taskIn } from '../lookup.js';
import { describePublication, latestPublication } from './publications.js';
import { readTime } from './times.js';

export interface PublishOptions {
  task?: string[];
  public?: boolean;
  anonymous?: boolean;
  appealsUntil?: string;
  note?: string;
  yes?: boolean;
  json?: boolean;
}

/** The refusals that `--yes` lifts. */
const CONFIRMABLE = ['verdicts-missing', 'appeals-open', 'appeal-window-open'];

/** A publication cannot be taken back, so no task is swept in with the others. */
function chosenTasks(campaign: Schemas['Campaign'], named: string[] | undefined): string[] {
  if (named) return named.map((id) => taskIn(campaign, id).id);
  const all = campaign.tasks.map(({ id }) => id);
  if (all.length <= 1) return all;
  throw new CliRefusal({
    en: `Name each task to publish with --task. Tasks: ${all.join(', ')}.`,
    fr: `Nommez chaque tâche à publier avec --task. Tâches : ${all.join(', ')}.`,
  });
}

async function namesRevealed(api: Api, campaign: string, tasks: string[]): Promise<Localized[]> {
  const publications = await unwrap(api.GET(`${CAMPAIGN}/publications`, { params: { path: { campaign } } }));
  return tasks
    .filter((task) => latestPublication(publications, task)?.anonymous)
    .map((task) => ({
      en: `The teams of task "${task}" are anonymous, and will be named. --anonymous keeps them so.`,
      fr: `Les équipes de la tâche « ${task} » sont anonymes, et seront nommées. --anonymous les laisse anonymes.`,
    }));
}

/** The server refuses for one cause at a time, and `--yes` accepts them all. */
async function unfinishedWork(api: Api, campaign: string, body: Schemas['NewPublication']): Promise<Localized[]> {
  const params = { path: { campaign } };
  const previews = await unwrap(api.POST(`${CAMPAIGN}/publications/preview`, { params, body: { tasks: body.tasks } }));
  const query = { view: 'published' } as const;
  const published = (await api.GET(`${CAMPAIGN}/results`, { params: { ...params, query } })).data?.tasks ?? [];
  return previews.flatMap(({ id, sample, unjudged, unscoredRuns, openAppeals }) => {
    const takesAppeals = published.some((task) => task.id === id && task.published?.appealsOpen);
    const ranges = {
      en: `Task "${id}" is not fully judged: its scores will be published as ranges, or as provisional.`,
      fr: `La tâche « ${id} » n’est pas entièrement jugée : ses scores seront publiés en fourchettes, ou comme provisoires.`,
    };
    const unscored = {
      en: `In task "${id}", some runs will be published with no score in an external measure: ${firstFew(unscoredRuns)}.`,
      fr: `Dans la tâche « ${id} », des runs seront publiés sans score dans une mesure externe : ${firstFew(unscoredRuns)}.`,
    };
    const appeals = {
      en: `Final results will end the appeals of task "${id}" (awaiting a reply: ${openAppeals}).`,
      fr: `Des résultats définitifs mettront fin aux recours de la tâche « ${id} » (en attente de réponse : ${openAppeals}).`,
    };
    const endsAppeals = body.stage === 'final' && (takesAppeals || openAppeals > 0);
    return [
      ...(unjudged ? [sample ? describeSample(sample) : ranges] : []),
      ...(unscoredRuns.length > 0 ? [unscored] : []),
      ...(endsAppeals ? [appeals] : []),
    ];
  });
}

export async function publishResults(id: string, options: PublishOptions): Promise<void> {
  const { anonymous = false, appealsUntil, note, yes, json } = options;
  const api = connect();
  const campaign = await findCampaign(api, id);
  const tasks = chosenTasks(campaign, options.task);
  const body: Schemas['NewPublication'] = {
    tasks,
    audience: options.public ? 'public' : 'participants',
    anonymous,
    stage: appealsUntil === undefined ? 'final' : 'preliminary',
    appealsUntil: appealsUntil === undefined ? undefined : readTime(appealsUntil, campaign),
    note,
    despiteMissingVerdicts: yes,
    despiteOpenAppeals: yes,
  };
  const revealed = anonymous || yes ? [] : await namesRevealed(api, id, tasks);
  if (revealed.length > 0) askUnlessYes(yes, [...revealed, ...(await unfinishedWork(api, id, body))]);
  const reply = await api.POST(`${CAMPAIGN}/publications`, { params: { path: { campaign: id } }, body });
  if (reply.error && CONFIRMABLE.includes(reply.error.code)) {
    const unfinished = await unfinishedWork(api, id, body);
    askUnlessYes(yes, unfinished.length > 0 ? unfinished : [reply.error.message]);
  }
  const publication = await unwrap(reply);
  if (json) return printJson({ campaign: id, publication });
  const terms = describePublication(publication);
  printLines(
    say({ en: `Published ${tasks.join(', ')}: ${terms}.`, fr: `Publication de ${tasks.join(', ')} : ${terms}.` }),
  );
}
