import type { Encoding } from '../../../evaluation/encodings.js';

export interface CorpusOptions {
  campaign: string;
  task: string;
  json?: boolean;
}

export interface UploadOptions extends CorpusOptions {
  encoding?: Encoding;
  replace?: boolean;
  yes?: boolean;
}

export interface MissingOptions extends CorpusOptions {
  all?: boolean;
  undo?: boolean;
  yes?: boolean;
}
