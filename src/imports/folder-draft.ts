import type { Readable } from 'node:stream';
import type { Task } from '../campaigns/task.entity.js';
import type { Encoding } from '../evaluation/encodings.js';
import type { Question } from '../evaluation/model.js';
import { Spool } from '../formats/archive/spool.js';
import type { TaskFile } from '../formats/campaign-file.js';
import type { ListedFile } from '../formats/campaign/team-files.js';
import { writeQuestions } from '../formats/native.js';
import { writeNuggets } from '../formats/nuggets.js';
import type { Entry } from '../outputs/package/checksums.js';
import { type ProvidedRanking, writeProvidedRanking } from '../formats/provided-documents.js';
import { bufferSource, type Source } from '../formats/source.js';
import type { FileTerms } from '../team-files/team-files.store.js';

const CITED_FILE = 'cited-documents.jsonl';

export interface TaskContent {
  questions: readonly Question[];
  provided: ProvidedRanking;
  images: Source | null;
  /** Those for teams, each under the name of its source. */
  files?: (FileTerms & { source: Source })[];
  /** Each is saved under the name of its source. */
  runs: { team: string; name: string; baseline?: boolean; source: Source }[];
  judgments: Spool;
  /** Opens what the task has of its external corpus. */
  cited: (() => Readable) | null;
  /** The table of the runs' external values. */
  values: string;
}

/** The files of a campaign folder in the making. */
export class FolderDraft {
  readonly entries: Entry[] = [];
  /** By path, for the files that are kept in the encoding that they came in. */
  readonly encodings: Record<string, Encoding> = {};
  /** Paths by corpus id: tasks that share a corpus share its file. */
  private readonly corpora = new Map<string, string>();
  private readonly spools: Spool[] = [];

  constructor(private readonly openCorpus: (id: string) => Readable) {}

  add(path: string, source: Source): string {
    this.entries.push({ path, source });
    if (source.hints?.encoding) this.encodings[path] = source.hints.encoding;
    return path;
  }

  /** Null, and no file, for an empty text. */
  addText(path: string, text: string): string | null {
    return text === '' ? null : this.add(path, bufferSource(path, text));
  }

  /** For a file that is too large for memory. It lasts until `closeAfter` ends it. */
  newSpool(): Spool {
    const spool = new Spool();
    this.spools.push(spool);
    return spool;
  }

  /** Null, and no file, for an empty one. */
  addSpool(path: string, spool: Spool): string | null {
    return spool.size === 0 ? null : this.add(path, { name: path, open: () => spool.read(0, spool.size) });
  }

  /** Frees the spools when `zip` fails, or when its stream closes. */
  async closeAfter(zip: () => Promise<Readable>): Promise<Readable> {
    const close = (): void => void Promise.allSettled(this.spools.map((spool) => spool.close()));
    try {
      return (await zip()).once('close', close);
    } catch (failure) {
      close();
      throw failure;
    }
  }

  addTask(task: Task, content: TaskContent): TaskFile {
    const { questions, provided, images, files = [], runs, judgments, cited, values } = content;
    const { slug: id, title, description, kind, rules, rehearsal, targetMix } = task;
    const directory = directoryOf(task);
    return {
      id,
      title,
      description,
      kind,
      rules,
      ...(rules.sample && judgments.size > 0 && { sampleSeed: task.sampleSeed }),
      rehearsal,
      targetMix,
      schedule: { corpus: task.corpusAt, questions: task.questionsAt, deadline: task.deadlineAt },
      guidelines: this.addText(`${directory}/guidelines.md`, task.guidelines),
      licence: this.addText(`${directory}/licence.md`, task.licence),
      corpus: task.corpusId && this.addCorpus(`${directory}/corpus.jsonl`, task.corpusId),
      ...(task.externalCorpus !== null && { externalCorpus: task.externalCorpus }),
      citedDocuments: cited && this.add(`${directory}/${CITED_FILE}`, { name: CITED_FILE, open: cited }),
      questions: this.addText(`${directory}/questions.jsonl`, writeQuestions(questions)),
      nuggets: this.addText(`${directory}/nuggets.jsonl`, writeNuggets(questions)),
      images: images && this.add(`${directory}/images.zip`, images),
      providedDocuments: this.addText(`${directory}/provided.run`, writeProvidedRanking(provided).join('')),
      ...(files.length > 0 && { files: files.map((file) => this.addTeamFile(directory, file)) }),
      runs: runs.map(({ team, name, baseline, source }) => ({
        team,
        name,
        file: this.add(`${directory}/runs/${source.name}`, source),
        ...(baseline && { baseline }),
      })),
      judgments: this.addSpool(`${directory}/judgments.jsonl`, judgments),
      values: this.addText(`${directory}/values.jsonl`, values),
    };
  }

  private addTeamFile(directory: string, { source, ...terms }: FileTerms & { source: Source }): ListedFile {
    const { name } = source;
    return {
      name,
      file: this.add(`${directory}/files/${name}`, source),
      description: terms.description,
      licence: this.addText(`${directory}/licences/${name}.md`, terms.licence),
      release: terms.releaseAt,
    };
  }

  private addCorpus(path: string, id: string): string {
    const known = this.corpora.get(id);
    if (known) return known;
    this.corpora.set(id, path);
    return this.add(path, { name: path, open: () => this.openCorpus(id) });
  }
}

export const directoryOf = ({ slug }: Task): string => `tasks/${slug}`;
