import { printable } from '../../../formats/messages/catalog.js';
import { figure, textTable } from '../../offline/text-table.js';
import { printJson, printLines, say } from '../../output.js';
import { connect, type Schemas, unwrap } from '../client.js';
import { findTask } from '../lookup.js';
import { MODELS, NO_MODELS, type TaskOptions } from './manage.js';

type Card = Schemas['ModelCard'];

const header = (en: string, fr: string): string[] => say({ en, fr }).split('|');

function rangeOf({ value, upper }: { value: number; upper: number }): string {
  return figure(upper) === figure(value) ? figure(value) : `${figure(value)}–${figure(upper)}`;
}

function agreementTable({ judges, models }: Schemas['ModelReport']): string {
  const amongJudges = say({ en: '(judges, with each other)', fr: '(juges, entre eux)' });
  return textTable([
    header('Model|Unit|Items|Agreement|Kappa', 'Modèle|Unité|Items|Accord|Kappa'),
    ...models.flatMap(({ model, agreement }) =>
      agreement.map((one) => [model, one.unit, String(one.items), figure(one.accuracy), figure(one.cohenKappa)]),
    ),
    ...judges.map((one) => [amongJudges, one.unit, String(one.items), figure(one.agreement), figure(one.kappa)]),
  ]);
}

function printScores({ model, scores, questions }: Card): void {
  for (const { title, runs, tau } of scores) {
    const about = say({
      en: `questions: ${questions}, Kendall’s tau: ${figure(tau)}`,
      fr: `questions : ${questions}, tau de Kendall : ${figure(tau)}`,
    });
    printLines('', `${printable(model)} · ${say(title)} · ${about}`);
    const ranked = runs.toSorted((a, b) => b.people.value - a.people.value);
    const rows = ranked.map((run) => [run.name, rangeOf(run.people), rangeOf(run.model)]);
    process.stdout.write(textTable([header('Run|People|Model', 'Run|Personnes|Modèle'), ...rows]));
  }
}

function printLeans({ length, teams }: Card): void {
  const leans = [
    ...(length ? [{ ...length, team: say({ en: '(longer answers)', fr: '(réponses longues)' }) }] : []),
    ...teams,
  ];
  if (leans.length === 0) return;
  const beyondChance = say({ en: 'beyond chance', fr: 'au-delà du hasard' });
  const rows = leans.map((one) => [
    one.team,
    ...[one.mean, one.low, one.high].map((n) => figure(n)),
    one.clear ? beyondChance : '',
  ]);
  printLines('');
  process.stdout.write(
    textTable([header('Gain over the others|Mean|From|To|', 'Gain sur les autres|Moyenne|De|À|'), ...rows]),
  );
}

export async function printReport({ campaign, task, json }: TaskOptions): Promise<void> {
  const api = connect();
  await findTask(api, campaign, task);
  const report = await unwrap(api.GET(`${MODELS}/report`, { params: { path: { campaign, task } } }));
  if (json) return printJson(report);
  if (report.models.length === 0) return printLines(say(NO_MODELS));
  process.stdout.write(agreementTable(report));
  for (const card of report.models) {
    printScores(card);
    printLeans(card);
  }
}
