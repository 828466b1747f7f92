import { Feature } from '../platform/feature.js';
import { CorporaController } from './corpora.controller.js';
import { Corpora } from './corpora.service.js';
import { CorpusFiles } from './corpus-files.service.js';
import { LicencesController } from './licences.controller.js';
import { Licences } from './licences.service.js';
import { CorpusSearch } from './search/corpus-search.service.js';
import { IndexCache } from './search/index-cache.service.js';
import { SearchController } from './search/search.controller.js';
import { TaskCorpusController } from './task-corpus.controller.js';
import { TaskCorpus } from './task-corpus.service.js';

@Feature({
  controllers: [LicencesController, CorporaController, TaskCorpusController, SearchController],
  providers: [Licences, Corpora, CorpusFiles, TaskCorpus, IndexCache, CorpusSearch],
})
export class CorporaModule {}
