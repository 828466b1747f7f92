import { Platform1790000000001 } from './01-platform.js';
import { Accounts1790000000002 } from './02-accounts.js';
import { Campaigns1790000000003 } from './03-campaigns.js';
import { Corpora1790000000004 } from './04-corpora.js';
import { Questions1790000000005 } from './05-questions.js';
import { Runs1790000000006 } from './06-runs.js';
import { Judging1790000000007 } from './07-judging.js';
import { Results1790000000008 } from './08-results.js';
import { ProvidedDocuments1790000000009 } from './09-provided-documents.js';
import { Operations1790000000010 } from './10-operations.js';
import { ItemTypes1790000000011 } from './11-item-types.js';
import { OversizedResponses1790000000012 } from './12-oversized-responses.js';
import { Platform1790000000013 } from './13-platform.js';
import { FolderHistories1790000000014 } from './14-folder-histories.js';
import { Publications1790000000015 } from './15-publications.js';
import { People1790000000016 } from './16-people.js';
import { ClassPlacements1790000000017 } from './17-class-placements.js';
import { LateLabels1790000000018 } from './18-late-labels.js';
import { RunEncodings1790000000019 } from './19-run-encodings.js';
import { TeamDeletion1790000000023 } from './23-team-deletion.js';
import { Pool1790000000026 } from './26-pool.js';
import { StoredScores1790000000024 } from './24-stored-scores.js';
import { ExportFiles1790000000027 } from './27-export-files.js';
import { Leaderboards1790000000028 } from './28-leaderboards.js';
import { ExternalMeasures1790000000029 } from './29-external-measures.js';
import { ScriptAccounts1790000000032 } from './32-script-accounts.js';
import { AppealedParts1790000000033 } from './33-appealed-parts.js';
import { Nuggets1790000000034 } from './34-nuggets.js';
import { ExternalCorpora1790000000035 } from './35-external-corpora.js';
import { HomePages1790000000030 } from './30-home-pages.js';
import { ModelLabels1790000000036 } from './36-model-labels.js';
import { RepliesAndDrafts1790000000037 } from './37-replies-and-drafts.js';
import { Gradings1790000000038 } from './38-gradings.js';
import { SampledJudging1790000000039 } from './39-sampled-judging.js';
import { SystemRuns1790000000041 } from './41-system-runs.js';

export const MIGRATIONS = [
  Platform1790000000001,
  Accounts1790000000002,
  Campaigns1790000000003,
  Corpora1790000000004,
  Questions1790000000005,
  Runs1790000000006,
  Judging1790000000007,
  Results1790000000008,
  ProvidedDocuments1790000000009,
  Operations1790000000010,
  ItemTypes1790000000011,
  OversizedResponses1790000000012,
  Platform1790000000013,
  FolderHistories1790000000014,
  Publications1790000000015,
  People1790000000016,
  ClassPlacements1790000000017,
  LateLabels1790000000018,
  RunEncodings1790000000019,
  TeamDeletion1790000000023,
  StoredScores1790000000024,
  Pool1790000000026,
  ExportFiles1790000000027,
  Leaderboards1790000000028,
  ExternalMeasures1790000000029,
  HomePages1790000000030,
  ScriptAccounts1790000000032,
  AppealedParts1790000000033,
  Nuggets1790000000034,
  ExternalCorpora1790000000035,
  ModelLabels1790000000036,
  RepliesAndDrafts1790000000037,
  Gradings1790000000038,
  SampledJudging1790000000039,
  SystemRuns1790000000041,
];
