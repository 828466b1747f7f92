import { Body, Module, Post } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Allow } from '../../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../../campaigns/scope.js';
import { confirmSchema } from '../../../campaigns/settings.dto.js';
import { Corpora } from '../../../corpora/corpora.service.js';
import type { Language } from '../../../evaluation/language.js';
import { Lang } from '../../../platform/http/language.js';
import { Returns } from '../../../platform/http/returns.js';
import { namedStrictObject } from '../../../platform/http/schemas.js';
import { notOfItsKind, Refusal } from '../../../platform/refusal.js';
import { loadProvided } from '../../../questions/provided/provided.store.js';
import { type QuestionFilePreview, questionFilePreviewSchema } from '../../../imports/question-file-preview.js';
import { QuestionUpload, versionOf } from '../../../imports/question-upload.service.js';
import { questionsOf } from '../../../questions/questions.store.js';
import { withConditions } from '../conditions.js';

const conditionsSchema = namedStrictObject('EvidenceConditions', {
  depths: z
    .array(z.int().min(1).max(100))
    .max(10)
    .describe('Each k gives a condition top-k, from the provided documents.'),
  confirm: confirmSchema,
});

const notReady = (en: string, fr: string): Refusal => new Refusal(409, 'conditions-not-ready', { en, fr });

@TaskController('Questions')
export class ConditionsController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly corpora: Corpora,
    private readonly upload: QuestionUpload,
  ) {}

  @Post('evidence-conditions')
  @Allow('organizer')
  @Returns('Add a variant of each question for each condition of evidence', questionFilePreviewSchema)
  async conditions(
    @Scope() scope: TaskScope,
    @Body({ schema: conditionsSchema }) { depths, confirm }: z.infer<typeof conditionsSchema>,
    @Lang() language: Language,
  ): Promise<QuestionFilePreview> {
    const { manager } = this.dataSource;
    const { task, campaign } = scope;
    const lookUp = this.corpora.lookup(task.corpusId);
    if (task.kind !== 'text') throw notOfItsKind();
    if (!lookUp)
      throw notReady(
        'Conditions of evidence are made of documents. Give the task a corpus first.',
        'Les conditions sont faites de documents. Donnez d’abord un corpus à la tâche.',
      );
    const provided = await loadProvided(manager, task, { withWithdrawn: true });
    if (depths.length > 0 && provided.size === 0) {
      throw notReady(
        'The conditions top-k come from the provided documents. Rank the documents first, or upload a ranking.',
        'Les conditions top-k viennent des documents fournis. Classez d’abord les documents, ou déposez un classement.',
      );
    }
    const ranking = new Map([...provided].map(([question, documents]) => [question, documents.map(({ id }) => id)]));
    const basis = await questionsOf(manager, task);
    const questions = await withConditions(
      basis,
      [...new Set(depths)].sort((a, b) => a - b),
      { ranking, lookUp },
      campaign.language,
    );
    return this.upload.replace(scope, { questions, problems: [] }, { language, version: versionOf(basis), confirm });
  }
}

@Module({ controllers: [ConditionsController] })
export class ConditionsModule {}
