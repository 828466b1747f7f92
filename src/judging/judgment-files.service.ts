import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import { setupOf } from '../campaigns/task.entity.js';
import { lockTask } from '../campaigns/tasks.service.js';
import { hasErrors, type Problem } from '../formats/problem.js';
import type { Source } from '../formats/source.js';
import { kindOf } from '../kinds/index.js';
import { readJudged } from '../kinds/task-files.js';
import { audit } from '../platform/audit.js';
import { Refusal } from '../platform/refusal.js';
import { questionsOf } from '../questions/questions.store.js';
import { JudgmentImport } from './judgment-import.service.js';

/** Takes in a table of judgments that were made elsewhere. */
@Injectable()
export class JudgmentFiles {
  constructor(
    private readonly dataSource: DataSource,
    private readonly imports: JudgmentImport,
  ) {}

  async receive(scope: TaskScope, source: Source): Promise<{ judgments: number; problems: Problem[] }> {
    const runs = [...(await this.imports.runIdsByName(this.dataSource.manager, scope)).keys()];
    const questions = await questionsOf(this.dataSource.manager, scope.task);
    const context = { setup: setupOf(scope), questions, runs };
    const { problems, judgments: given } = await readJudged(kindOf(scope.task.kind), source, context);
    if (hasErrors(problems)) {
      const text = {
        en: 'The file of judgments has errors; nothing was changed.',
        fr: 'Le fichier de jugements contient des erreurs ; rien n’a été modifié.',
      };
      throw new Refusal(422, 'invalid-judgments', text, problems);
    }
    return this.dataSource.transaction(async (manager) => {
      const task = await lockTask(manager, scope.task.id, 'read');
      const judgments = await this.imports.append(manager, { campaign: scope.campaign, task }, given, () => true);
      await audit(manager, scope, 'change', {
        en: `Judgments imported: ${judgments}`,
        fr: `Jugements importés : ${judgments}`,
      });
      return { judgments, problems };
    });
  }
}
