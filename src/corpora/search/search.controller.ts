import { Get, Query } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Allow } from '../../accounts/access.js';
import { organizes, Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { Returns } from '../../platform/http/returns.js';
import { RateLimiter } from '../../platform/rate-limiter.service.js';
import { found } from '../../platform/refusal.js';
import { queryMarks } from '../../search/query-marks.js';
import { Corpora, loadDocuments } from '../corpora.service.js';
import { corpusEmbargo, Licences } from '../licences.service.js';
import { CorpusSearch } from './corpus-search.service.js';
import * as dto from './search.dto.js';

/** For each team. */
const REQUESTS_A_MINUTE = { search: 60, document: 600 };

@TaskController('Corpora', 'corpus')
export class SearchController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly limiter: RateLimiter,
    private readonly corpora: Corpora,
    private readonly licences: Licences,
    private readonly corpusSearch: CorpusSearch,
  ) {}

  @Get('search')
  @Allow('organizer', 'judge', 'adjudicator', 'participant')
  @Returns(`Search the corpus; a team has ${REQUESTS_A_MINUTE.search} searches a minute`, dto.searchResultsSchema)
  async search(
    @Scope() scope: TaskScope,
    @Query({ schema: dto.searchQuerySchema }) { q, limit }: dto.SearchQuery,
  ): Promise<dto.SearchResults> {
    return this.corpusSearch.search(await this.admit(scope, 'search'), scope.campaign.language, q, limit);
  }

  @Get('document')
  @Allow('organizer', 'judge', 'adjudicator', 'participant')
  @Returns(`One document of the corpus; a team has ${REQUESTS_A_MINUTE.document} a minute`, dto.documentSchema)
  async document(
    @Scope() scope: TaskScope,
    @Query({ schema: dto.documentQuerySchema }) { id, q }: dto.DocumentQuery,
  ): Promise<dto.MarkedDocument> {
    const corpusId = await this.admit(scope, 'document');
    const document = found((await loadDocuments(this.dataSource.manager, corpusId, [id]))[0]);
    if (!q) return document;
    const { language } = scope.campaign;
    return {
      ...document,
      marks: { title: queryMarks(document.title ?? '', q, language), text: queryMarks(document.text, q, language) },
    };
  }

  /** Gives the corpus's id. Judges read it once it is released, or sooner if its documents are there to be judged. */
  private async admit(scope: TaskScope, request: keyof typeof REQUESTS_A_MINUTE): Promise<string> {
    const { task, roles, timeline, team, user } = scope;
    if (organizes(scope)) return found(task.corpusId);
    const judges = roles.includes('judge') || roles.includes('adjudicator');
    if (!timeline.corpusReleased && !(judges && (await this.corpora.isBeingJudged(task.id)))) throw corpusEmbargo();
    const corpusId = found(task.corpusId);
    if (judges) return corpusId;
    await this.licences.requireAccepted(scope);
    await this.limiter.hit({ key: `${request} ${team?.id ?? user.id}`, hits: REQUESTS_A_MINUTE[request], minutes: 1 });
    return corpusId;
  }
}
