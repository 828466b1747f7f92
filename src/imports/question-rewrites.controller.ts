import { Body, Post } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { confirmSchema } from '../campaigns/settings.dto.js';
import { Corpora } from '../corpora/corpora.service.js';
import type { Language } from '../evaluation/language.js';
import { kindOf } from '../kinds/index.js';
import { Lang } from '../platform/http/language.js';
import { encodingFields } from '../platform/http/reading.js';
import { Returns } from '../platform/http/returns.js';
import { type ConfirmFields, confirmFields, namedStrictObject } from '../platform/http/schemas.js';
import { TakesUpload, type Upload, Uploaded } from '../platform/http/upload.js';
import { notOfItsKind, Refusal } from '../platform/refusal.js';
import { ProvidedDocuments } from '../questions/provided/provided-documents.service.js';
import { Questions } from '../questions/questions.service.js';
import { type QuestionFilePreview, questionFilePreviewOf, questionFilePreviewSchema } from './question-file-preview.js';
import { QuestionUpload, versionOf } from './question-upload.service.js';

const conditionsSchema = namedStrictObject('EvidenceConditions', {
  depths: z
    .array(z.int().min(1).max(100))
    .max(10)
    .describe('Each k gives a condition top-k, from the provided documents.'),
  confirm: confirmSchema,
});

const notReady = (en: string, fr: string): Refusal => new Refusal(409, 'conditions-not-ready', { en, fr });

/** What a kind of task adds to the questions that it already has. */
@TaskController('Questions')
export class QuestionRewritesController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly corpora: Corpora,
    private readonly questions: Questions,
    private readonly provided: ProvidedDocuments,
    private readonly upload: QuestionUpload,
  ) {}

  @Post('concept-file')
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_RUN_MB', confirmFields.extend(encodingFields.shape))
  @Returns('Give the questions the paths and the cards of a table of concepts', questionFilePreviewSchema)
  async concepts(
    @Scope() scope: TaskScope,
    @Uploaded() { source, fields }: Upload<ConfirmFields>,
    @Lang() language: Language,
  ): Promise<QuestionFilePreview> {
    const kind = kindOf(scope.task.kind);
    if (!kind.withConcepts) throw notOfItsKind();
    const basis = await this.questions.of(this.dataSource.manager, scope.task);
    const outcome = await this.upload.replace(scope, await kind.withConcepts(basis, source), {
      version: versionOf(basis),
      confirm: fields.confirm === 'true',
    });
    return questionFilePreviewOf(outcome, language);
  }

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
    const kind = kindOf(task.kind);
    const lookUp = this.corpora.lookup(task.corpusId);
    if (!kind.withConditions) throw notOfItsKind();
    if (!lookUp)
      throw notReady(
        'Conditions of evidence are made of documents. Give the task a corpus first.',
        'Les conditions sont faites de documents. Donnez d’abord un corpus à la tâche.',
      );
    const provided = await this.provided.of(manager, task, { withWithdrawn: true });
    if (depths.length > 0 && provided.size === 0) {
      throw notReady(
        'The conditions top-k come from the provided documents. Rank the documents first, or upload a ranking.',
        'Les conditions top-k viennent des documents fournis. Classez d’abord les documents, ou déposez un classement.',
      );
    }
    const ranking = new Map([...provided].map(([question, documents]) => [question, documents.map(({ id }) => id)]));
    const basis = await this.questions.of(manager, task);
    const questions = await kind.withConditions(
      basis,
      [...new Set(depths)].sort((a, b) => a - b),
      { ranking, lookUp },
      campaign.language,
    );
    return questionFilePreviewOf(
      await this.upload.replace(scope, { questions, problems: [] }, { version: versionOf(basis), confirm }),
      language,
    );
  }
}
