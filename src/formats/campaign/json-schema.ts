import { z } from 'zod';
import { campaignSchema, EDITOR_VIEW, type JsonSchema } from './schema.js';
import { withFields } from '../../evaluation/field-changes.js';
import { DEFAULT_KIND } from '../../evaluation/rules.js';

const DATE = 'Such as 2027-02-08 23:59, in the campaign’s time zone unless it names its own.';
const TYPES = { factual: 'factual', list: 'list', definition: 'definition', yesno: 'yes/no' };

const perType = (key: string, describe: (type: string) => string): Record<string, string> =>
  Object.fromEntries(Object.entries(TYPES).map(([type, name]) => [`${key}.${type}`, describe(name)]));

/** By key; those of a task go without the `tasks.` before them, unless the campaign has the same key. */
const DESCRIPTIONS: Record<string, string> = {
  format: 'The version of this format: 1.',
  id: 'The campaign’s id, which goes into addresses and file names.',
  version: 'Written by a download. Leave it as it is: it tells the folder’s edits from those made on the server since.',
  title: 'The campaign’s title. Default: its id.',
  description: 'A few sentences on the campaign.',
  language: 'The language of the questions. Default: en.',
  timezone: 'The zone of the dates. Default: UTC.',
  registration:
    'With approval, organizers approve each request. With automatic, new teams come in at once. Default: closed.',
  home: 'The campaign’s home page.',
  'home.public': 'Anyone can read the page, without a login. Default: false.',
  'home.tagline': 'One line under the title.',
  'home.organizers': 'Who organizes the campaign, and how to reach them, in Markdown.',
  'home.rules': 'The rules of participation, in Markdown.',
  'home.citation': 'How to cite the campaign, such as a BibTeX entry.',
  'home.guidelines': 'The ids of the tasks whose guidelines the page shows. Default: none.',
  encoding: 'The encoding of all the files that this one names, or of some of them by path. Default: utf-8.',
  tasks: 'The tasks, each with its own questions, rules and results.',
  'tasks.id': 'The task’s id, which goes into addresses and file names.',
  'tasks.title': 'The task’s title. Default: its id.',
  series: 'Tasks with the same name here share the first one’s kind, corpus and rules of scoring.',
  'tasks.description': 'A few sentences on the task, in Markdown. The home page shows them.',
  files: 'Files for teams, such as training data or a starter kit.',
  'files.file': 'The path of the file.',
  'files.name': 'The name under which teams get it. Default: its own.',
  'files.description': 'One line for teams.',
  'files.release': `When teams get it; without a date, they do not know of it. ${DATE}`,
  'files.licence': 'The path of a Markdown licence, which participants accept before they get the file.',
  kind: `The kind of task. Default: ${DEFAULT_KIND}.`,
  settings: 'The settings of that kind, and perhaps a preset to start from.',
  concepts: 'The path of a table of concepts and their cards, for problems in steps.',
  nuggets: 'The path of a table of nuggets, for long answers. Without it, those on the server stay as they are.',
  images: 'The path of a zip or a folder of images, which teams get with the questions.',
  guidelines: 'The path of a Markdown file of guidelines.',
  corpus: 'The path of the corpus. Leave it out for open-domain questions.',
  external_corpus: 'In place of corpus: the name or the address of one that teams get elsewhere.',
  cited_documents: 'The path of the documents of that external corpus that judges read. Teams never get them.',
  licence: 'The path of a Markdown licence, which participants accept before they get the corpus.',
  provided_documents: 'The path of a TREC run, whose top 100 documents are released with each question.',
  questions: 'The path of the questions file, or [] while there is none. A task that takes any file can leave it out.',
  rehearsal: 'A rehearsal counts for nothing. Default: false.',
  target_mix: 'How many questions of each type the organizers aim for.',
  ...perType('target_mix', (type) => `The number of ${type} questions to aim for.`),
  units: 'What is judged. Default: [answer, passage] with a corpus, and [answer] without.',
  schedule: 'The task’s dates. Without any, it is a draft.',
  'schedule.corpus': `When the corpus is released. ${DATE}`,
  'schedule.questions': `When the questions are released. ${DATE}`,
  'schedule.deadline': `When uploads close; it needs a time of day. ${DATE}`,
  runs_per_team: 'How many official runs a team may have.',
  max_answers: 'How many responses a run may give to a question of each type.',
  ...perType('max_answers', (type) => `The most responses to a ${type} question.`),
  max_passage: 'The longest passage, in characters.',
  passage_check: 'Whether a passage that is not in its document refuses the run, or only warns. Default: error.',
  credit: 'The labels that the official scores credit. Default: [correct].',
  measure: 'The name of the measure that ranks the runs, such as macro_f1. Default: the kind’s first.',
  released: 'The further question columns that teams get, such as [context].',
  judging: 'How items are judged.',
  'judging.judges': 'How many labels an item needs.',
  'judging.specialists': 'How many of an item’s judges must be specialists.',
  'judging.specialists_for': 'Which items need specialists. Default: all.',
  'judging.resolve': 'What settles a disagreement that no adjudicator has. Default: adjudicate.',
  'judging.matching': 'With loose, an unjudged response takes the verdict of equivalent items. Default: exact.',
  'judging.key':
    'With only, the key gives every verdict. With first, it accepts its matches and people judge the rest.',
  'judging.second': 'The model that stands in for the second judge where it gives the first judge’s label.',
  'judging.second_look': 'The model whose contradictions of verdicts are offered to the adjudicator.',
  sample: 'People judge the questions in a random order, and scores are estimated. Write {} to use no model.',
  'sample.model': 'The name of the model whose labels narrow the estimates.',
  'sample.seed':
    'Palmares writes it, so that a new task with these judgments has the same order. It cannot be changed.',
  leaderboard: 'Gives the task a leaderboard. Write {} for the defaults.',
  'leaderboard.audience': 'Who sees it. Default: participants.',
  'leaderboard.show': 'The run that stands for a team. Default: best.',
  'leaderboard.opens':
    'With after_results, the task is a hidden test, and the board ranks later runs. Default: with_task.',
  'leaderboard.per_day': 'A team’s uploads in one day. Default: 5.',
  'leaderboard.total': 'A team’s uploads in all. Default: 100.',
  'leaderboard.grader': 'The model whose labels score a live board. An organizer then starts it on the server.',
  external: 'The measures that you compute outside Palmares.',
  'external.measures': 'They join the results, marked as external.',
  'external.measures.name': 'Its name in your tables, or in your program’s scores.json.',
  'external.measures.title': 'Its title in the results. Default: its name.',
  'external.measures.lower_is_better': 'As for an error rate. Default: false.',
  'external.scorer': 'Accepted runs wait for "palmares scorer". Default: false.',
  'external.show_output': 'Teams may read what your program prints on their runs. Default: false.',
  'external.values': 'The path of a table of run, question, measure and value, for the runs that are listed here.',
  'runs.baseline': 'A baseline is judged and shown, but not ranked, and its team is ignored.',
  runs: 'Runs to bring in from a campaign that was held elsewhere.',
  'runs.team': 'The team’s name.',
  'runs.file': 'The path of the run file.',
  'runs.name': 'The run’s name. Default: its file’s name.',
  judgments: 'The path of a judgments file to bring in.',
};

/** The JSON Schema of campaign.yaml for editors, drawn from the reader's own schema. */
export function campaignJsonSchema(rulesOfTasks: JsonSchema[]): JsonSchema {
  const view = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Palmares campaign',
    ...viewOf(campaignSchema, []),
  };
  const task = ['properties', 'tasks', 'items'];
  return withFields(view, [
    { path: [...task, 'allOf'], value: rulesOfTasks },
    // Those rules say which kinds need questions.
    { path: [...task, 'required'], value: ['id'] },
  ]);
}

function viewOf(schema: z.core.$ZodType, path: readonly string[]): JsonSchema {
  const view = EDITOR_VIEW.get(schema);
  if (view) return view;
  if (schema instanceof z.ZodOptional) return orEmpty(viewOf(schema.unwrap(), path));
  if (schema instanceof z.ZodArray) return { type: 'array', items: viewOf(schema.element, path) };
  if (!(schema instanceof z.ZodObject)) throw new Error(`The key ${path.join('.')} has no view for editors.`);
  const keys = Object.entries<z.core.$ZodType>(schema.shape);
  const properties = keys.map(([key, value]) => {
    const inner = [...path, key];
    return [key, { description: descriptionOf(inner.join('.')), ...viewOf(value, inner) }] as const;
  });
  const required = keys.filter(([, value]) => !(value instanceof z.ZodOptional)).map(([key]) => key);
  return { type: 'object', additionalProperties: false, required, properties: Object.fromEntries(properties) };
}

/** A key with no value is as good as absent. */
function orEmpty(view: JsonSchema): JsonSchema {
  return Array.isArray(view.enum)
    ? { enum: [...(view.enum as unknown[]), null] }
    : { ...view, type: [view.type, 'null'].flat() };
}

function descriptionOf(key: string): string {
  const description = DESCRIPTIONS[key] ?? DESCRIPTIONS[key.replace(/^tasks\./, '')];
  if (description === undefined) throw new Error(`The key ${key} has no description.`);
  return description;
}
