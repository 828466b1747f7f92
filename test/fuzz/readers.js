import { defaultRules } from '../../dist/src/evaluation/rules.js';
import { readCampaignFile } from '../../dist/src/formats/campaign-file.js';
import { readCorpus } from '../../dist/src/formats/corpus.js';
import { readJudgments } from '../../dist/src/kinds/qa/read-judgments.js';
import { readPeople } from '../../dist/src/formats/people.js';
import { readQuestions } from '../../dist/src/formats/questions.js';
import { checkRun } from '../../dist/src/kinds/qa/check-run.js';

const blank = { expectedCount: null, answers: [], rewordingOf: null, withdrawn: null, tags: {} };
export const TASK = {
  setup: { hasDocuments: true, language: 'fr', rules: defaultRules(true) },
  questions: [
    { id: '1', type: 'factual', text: 'Quel fleuve passe à Orléans ?', ...blank },
    { id: '2', type: 'list', text: 'Qui ?', ...blank },
  ],
  documents: null,
};
const WITHOUT_CORPUS = { ...TASK, setup: { ...TASK.setup, hasDocuments: false, rules: defaultRules(false) } };

/** Each gives a source's records and problems. */
export const READERS = {
  async questions(source) {
    const { questions, problems } = await readQuestions(source);
    return { records: questions, problems };
  },
  async run(source) {
    const { responses, problems } = await checkRun(
      source,
      source.name.startsWith('predictions') ? WITHOUT_CORPUS : TASK,
    );
    return { records: responses, problems };
  },
  async judgments(source) {
    const { judgments, problems } = await readJudgments(source, TASK);
    return { records: judgments, problems };
  },
  async corpus(source) {
    const records = [];
    const problems = [];
    for await (const document of readCorpus(source, (problem) => problems.push(problem))) records.push(document);
    return { records, problems };
  },
  async campaign(source) {
    const { campaign, problems } = await readCampaignFile({ file: async () => source });
    return { records: campaign ? [campaign] : [], problems };
  },
  async people(source) {
    // The API refuses a body with a null character before it is read as a list.
    const text = Buffer.concat(await (await source.open()).toArray())
      .toString()
      .replaceAll('\0', '');
    const { people, problems } = await readPeople(text, { role: 'judge', team: null });
    return { records: people, problems };
  },
};
