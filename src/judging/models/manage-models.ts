import type { Readable } from 'node:stream';
import type { DataSource, EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { setupOf } from '../../campaigns/task.entity.js';
import type { Language } from '../../evaluation/language.js';
import { streamOf } from '../../formats/archive/bytes.js';
import { JUDGMENT_PROBLEMS } from '../../formats/messages/records.js';
import { showProblem } from '../../formats/problem.js';
import { kindOf } from '../../kinds/index.js';
import { renameRuns, runNames } from '../../kinds/judgment-table.js';
import { writeJudged } from '../../kinds/task-files.js';
import { audit } from '../../platform/audit.js';
import { Spool } from '../../platform/files/spool.js';
import { iso } from '../../platform/http/schemas.js';
import type { Upload } from '../../platform/http/upload.js';
import { found, Refusal, refuseErrors } from '../../platform/refusal.js';
import { questionsOf } from '../../questions/questions.store.js';
import { acceptedRuns } from '../../runs/runs.service.js';
import { itemTypeOf } from '../item-types.js';
import { readJudgmentFile } from '../judgment-file.js';
import { tableContextOf } from '../judgment-import.js';
import { labelsToExport, mayStillDecide } from './blindness.js';
import { describeImport, importModelLabels } from './import-labels.js';
import { lockModels } from './model-labels.js';
import { countModelLabels, deleteModel, modelsOf, type StoredModel } from './model-labels.store.js';
import type { LabelModels, ModelFileReport } from './models.dto.js';

// What an organizer does with the labels of a task's models.

const QUESTIONS_A_BATCH = 50;

const NO_MODEL_ROWS = new Refusal(422, 'no-model-labels', {
  en: 'The table has no model’s label; nothing was changed. Each row needs "model" in the column "role", and the model’s name in "judge".',
  fr: 'La table ne contient aucun jugement de modèle ; rien n’a été modifié. Chaque ligne doit avoir « model » dans la colonne « role », et le nom du modèle dans « judge ».',
});

const inUse = (name: string): Refusal =>
  new Refusal(409, 'model-in-use', {
    en: `The task’s rules use the labels of "${name}". Turn that off before you remove them.`,
    fr: `Les règles de la tâche utilisent les jugements de « ${name} ». Désactivez cet usage avant de les supprimer.`,
  });

export async function modelWithId(manager: EntityManager, { task }: TaskScope, id: string): Promise<StoredModel> {
  return found((await modelsOf(manager, task)).find((one) => one.id === id));
}

export async function listModels(manager: EntityManager, scope: TaskScope): Promise<LabelModels> {
  const listed: LabelModels = [];
  for (const model of await modelsOf(manager, scope.task)) {
    const labels = await countModelLabels(manager, model.id);
    listed.push({ ...model, updatedAt: iso(model.updatedAt), labels, settledOnly: mayStillDecide(scope) });
  }
  return listed;
}

export async function importTable(
  dataSource: DataSource,
  scope: TaskScope,
  { source }: Upload,
  language: Language,
): Promise<ModelFileReport> {
  itemTypeOf(scope.task);
  const spool = new Spool();
  try {
    const context = await tableContextOf(dataSource.manager, scope);
    const { judgments: file, problems } = await readJudgmentFile(kindOf(scope.task.kind), source, context, spool);
    refuseErrors(problems, 'invalid-judgments', {
      en: 'The table of labels has errors; nothing was changed.',
      fr: 'La table de jugements contient des erreurs ; rien n’a été modifié.',
    });
    if (file.counts.modelLabels === 0) throw NO_MODEL_ROWS;
    const place = { file: source.name, line: null, column: 'role' };
    const { judgments: people } = file.counts;
    if (people > 0) problems.push({ ...JUDGMENT_PROBLEMS['people-among-models'](people), ...place });
    const imported = await dataSource.transaction(async (manager) => {
      const saved = await importModelLabels(manager, scope, file, () => true);
      await audit(manager, scope, 'change', describeImport(saved));
      return saved;
    });
    return { ...imported, problems: problems.map((problem) => showProblem(problem, language)) };
  } finally {
    await spool.close();
  }
}

/** In JSON Lines. */
export async function exportTable(manager: EntityManager, scope: TaskScope, name: string): Promise<Readable> {
  await audit(manager, scope, 'download', {
    en: `Downloaded the labels of the model "${name}"`,
    fr: `A téléchargé les jugements du modèle « ${name} »`,
  });
  return streamOf(linesOf(manager, scope, name));
}

export async function removeModel(dataSource: DataSource, scope: TaskScope, id: string): Promise<void> {
  await dataSource.transaction(async (manager) => {
    await lockModels(manager, scope);
    const model = await modelWithId(manager, scope, id);
    if (model.inUse) throw inUse(model.name);
    const count = await countModelLabels(manager, id);
    await deleteModel(manager, id);
    await audit(manager, scope, 'change', {
      en: `Removed the labels of the model "${model.name}" (${count})`,
      fr: `A supprimé les jugements du modèle « ${model.name} » (${count})`,
    });
  });
}

async function* linesOf(manager: EntityManager, scope: TaskScope, name: string): AsyncGenerator<Buffer> {
  const runs = await acceptedRuns(manager, scope.task);
  const names = runNames(runs.map((run) => ({ id: run.id, name: run.name, team: run.team.name })));
  const all = await questionsOf(manager, scope.task);
  for (let start = 0; start < all.length; start += QUESTIONS_A_BATCH) {
    const questions = all.slice(start, start + QUESTIONS_A_BATCH);
    const { labels } = await labelsToExport(manager, scope, questions, name);
    const context = { setup: setupOf(scope), questions };
    const text = writeJudged(kindOf(scope.task.kind), [], context, 'jsonl', renameRuns(labels, names));
    if (text !== '') yield Buffer.from(text);
  }
}
