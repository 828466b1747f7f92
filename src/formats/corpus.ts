import type { CorpusDocument } from '../evaluation/model.js';
import { Budget } from './archive/budget.js';
import { type FileFormat, formatOf, isCollection } from './corpus/detect.js';
import { type FoundDocument, storedId } from './corpus/fields.js';
import { type CorpusFile, filesOf, type Walk } from './corpus/files.js';
import { DocumentIds } from './corpus/ids.js';
import { documentsIn } from './corpus/read-file.js';
import { ARCHIVE_LIMITS, type ArchiveLimits } from './limits.js';
import { CORPUS_PROBLEMS } from './messages/corpus.js';
import { FILE_PROBLEMS } from './messages/file.js';
import type { Problem } from './problem.js';
import { type ReportProblem, reportTo, reportUnreadable } from './report.js';
import { bufferSource, comparePaths, type Source } from './source.js';
import { isStorable } from './values.js';

/** A README, a licence and the like. Beside a collection they are left out; among text files they are documents. */
const SIDE_FILES = /(^|\/)(read_?me|lisez.?moi|licen[cs]e|copying|copyright|changelog|md5sums?|source\.md)[^/]*$/i;
const MAX_SIDE_FILES = 100;
/** Reported once for a corpus, rather than for each of its thousands of files. */
const SAID_ONCE = new Set(['entity-kept']);
const MAX_SAID_ONCE = 100;

/**
 * Streams a corpus from a file, a folder or an archive, holding only the ids in memory. A document with a problem is not
 * yielded. Problems name the inner file, as `corpus.zip/1994/01.sgml`.
 */
export function readCorpus(
  source: Source,
  report: (problem: Problem) => void,
  limits: ArchiveLimits = ARCHIVE_LIMITS,
): AsyncIterable<CorpusDocument & { line: number }> {
  return new CorpusReader(source, report, new Budget(limits)).documents();
}

export interface Picking {
  wanted: ReadonlySet<string>;
  /** Called for each document, wanted or not. */
  onDocument(): void;
}

/** The same, for the wanted documents. Nothing is kept of the others, so that a corpus of any size can be read. */
export function pickFromCorpus(
  source: Source,
  picking: Picking,
  report: (problem: Problem) => void,
  limits: ArchiveLimits = ARCHIVE_LIMITS,
): AsyncIterable<CorpusDocument> {
  return new CorpusReader(source, report, new Budget(limits), picking).documents();
}

/**
 * The format of a corpus's first documents: `sgml`, `jsonl`, `json`, `squad`, `table`, `html`, `xml` or `text`. Null
 * if it has none, or is a lone file of plain text or of XML without documents.
 */
export async function corpusFormatOf(source: Source): Promise<string | null> {
  const ignore = (): void => undefined;
  let ofSideFile: FileFormat | null = null;
  for await (const file of filesIn(source, { budget: new Budget(), reportIn: () => ignore })) {
    const format = formatOf(file);
    if (!isRead(file, format) || (file.path === null && format === 'text')) continue;
    if (isSideFile(file, format)) ofSideFile = format;
    else if (await hasDocument(file, format)) return format;
  }
  return ofSideFile;
}

/** A corpus's problems file by file, each file's in the order given; those of the whole come last. */
export function byFile(problems: readonly Problem[]): Problem[] {
  const order = ({ file }: Problem): string => `${file}/\uFFFF`;
  return problems.toSorted((a, b) => comparePaths(order(a), order(b)));
}

/** The text in which a passage is looked for. */
export function fullTextOf({ title, text }: Pick<CorpusDocument, 'title' | 'text'>): string {
  return title === null ? text : `${title}\n${text}`;
}

class CorpusReader {
  private readonly ids = new DocumentIds();
  private readonly said = new Set<string>();
  private hasErrors = false;
  private isEmpty = true;

  constructor(
    private readonly source: Source,
    private readonly receive: (problem: Problem) => void,
    private readonly budget: Budget,
    private readonly picking?: Picking,
  ) {}

  async *documents(): AsyncGenerator<FoundDocument> {
    const sideFiles: CorpusFile[] = [];
    const wholeFiles = { count: 0, names: [] as string[] };
    let hasCollections = false;
    let isLoneText = false;
    const inOnePass = this.picking !== undefined;
    const walk: Walk = { budget: this.budget, reportIn: (name) => this.reportIn(name), inOnePass };
    for await (const file of filesIn(this.source, walk)) {
      const format = formatOf(file);
      const { name } = file.source;
      if (!isRead(file, format)) this.leaveAside(file, format);
      else if (isSideFile(file, format) && file.head.length < 1 << 16 && sideFiles.length < MAX_SIDE_FILES) {
        sideFiles.push({ ...file, source: { ...file.source, ...bufferSource(name, file.head) } });
      } else {
        hasCollections ||= isCollection(format);
        isLoneText = file.path === null && format === 'text';
        if (!isCollection(format) && ++wholeFiles.count <= 10) wholeFiles.names.push(file.path ?? name);
        yield* this.read(file, format);
      }
    }
    for (const file of sideFiles) {
      if (hasCollections) this.leaveAside(file, 'other');
      else yield* this.read(file, formatOf(file));
    }
    const report = this.reportIn(this.source.name);
    if (wholeFiles.count > 0 && (hasCollections || isLoneText)) {
      report(CORPUS_PROBLEMS['file-as-document'](wholeFiles.count, wholeFiles.names));
    }
    if (this.isEmpty && !this.hasErrors) report(CORPUS_PROBLEMS['empty-corpus']());
  }

  private async *read(file: CorpusFile, format: FileFormat): AsyncGenerator<FoundDocument> {
    const { name } = file.source;
    const report = this.reportIn(name);
    let rank = 0;
    try {
      for await (const found of documentsIn(file, format, report, this.picking?.wanted)) {
        const { text, line, extra } = found;
        const id = storedId(found.id);
        const title = found.title?.trim() || null;
        rank += 1;
        this.isEmpty = false;
        this.picking?.onDocument();
        if (this.picking && !this.picking.wanted.has(id)) continue;
        if (![id, title, text, ...Object.values(extra)].every((one) => typeof one !== 'string' || isStorable(one))) {
          report(FILE_PROBLEMS['invalid-character'](), line);
          continue;
        }
        const fault = this.ids.add(id, { file: name, rank, line });
        if (fault === null) yield { id, title, text, extra, line };
        else report(fault, line, 'id');
        if (fault?.code === 'too-many-documents') this.budget.exhausted = true;
        if (this.budget.exhausted) return;
      }
    } catch (failure) {
      reportUnreadable(failure, report);
    }
  }

  private leaveAside({ source, path, head }: CorpusFile, format: FileFormat): void {
    const report = this.reportIn(source.name);
    if (path !== null) report(CORPUS_PROBLEMS[format === 'binary' ? 'not-a-text-file' : 'file-left-aside']());
    else if (!isBlank(head)) report(CORPUS_PROBLEMS['unknown-corpus-format']());
  }

  private reportIn(file: string): ReportProblem {
    return reportTo(file, (problem) => {
      this.hasErrors ||= problem.severity === 'error';
      if (SAID_ONCE.has(problem.code)) {
        if (this.said.has(problem.message.en) || this.said.size >= MAX_SAID_ONCE) return;
        this.said.add(problem.message.en);
      }
      this.receive(problem);
    });
  }
}

/** The encoding chosen for a corpus goes to each of its files. */
async function* filesIn(corpus: Source, walk: Walk): AsyncGenerator<CorpusFile> {
  for await (const file of filesOf(corpus, walk)) yield { ...file, source: { ...file.source, hints: corpus.hints } };
}

/** Given alone, XML without documents or text that is not named as such is more likely the wrong file. */
function isRead({ source, path, head }: CorpusFile, format: FileFormat): boolean {
  if (format === 'binary' || format === 'other') return false;
  if (path !== null || isCollection(format) || format === 'html') return true;
  return format === 'text' && /\.(txt|md)(\.gz)?$/i.test(source.name) && !isBlank(head);
}

function isSideFile({ path }: CorpusFile, format: FileFormat): boolean {
  return !isCollection(format) && SIDE_FILES.test(path ?? '');
}

function isBlank(head: Buffer): boolean {
  return head.toString().trim() === '';
}

async function hasDocument(file: CorpusFile, format: FileFormat): Promise<boolean> {
  try {
    for await (const { id } of documentsIn(file, format, () => undefined)) if (id !== '') return true;
  } catch (failure) {
    reportUnreadable(failure, () => undefined);
  }
  return false;
}
