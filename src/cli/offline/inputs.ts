import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Language } from '../../evaluation/language.js';
import type { Question } from '../../evaluation/model.js';
import { fileSource } from '../../formats/disk.js';
import { printable } from '../../formats/messages/catalog.js';
import { countOf, hasErrors, type Problem, showProblem, type ShownProblem } from '../../formats/problem.js';
import { readQuestions } from '../../formats/questions.js';
import { describeReading, type Reading } from '../../formats/reading.js';
import { bufferSource, type Source } from '../../formats/source.js';
import { CliRefusal, cliLanguage, printJson, printProblems, say } from '../output.js';
import { hintsFor, type ReadingOptions, type TableRole } from './reading-options.js';

/** Readers open a table several times, so a pipe is read into memory. `-` is standard input. */
export async function inputSource(path: string): Promise<Source> {
  if (path === '-' || path === '/dev/stdin') return bufferSource('stdin', await buffer(process.stdin));
  const found = await stat(path).catch(() => null);
  return found?.isFIFO() ? bufferSource(path, await buffer(createReadStream(path))) : fileSource(path);
}

/** The problems of all the files that a command reads, and how its tables were read. */
export class InputProblems {
  private readonly problems: Problem[] = [];
  private readonly readings = new Map<string, Reading & { file: string }>();

  constructor(
    private readonly options: ReadingOptions & { json?: boolean } = {},
    private readonly mainTable: TableRole = 'runs',
  ) {}

  async table(path: string, role: TableRole): Promise<Source> {
    const source = await inputSource(path);
    const onReading = (reading: Reading): void => {
      const key = `${role} ${path}`;
      const line = printable(`${source.name}: ${say(describeReading(reading))}`);
      if (!this.options.json && !this.readings.has(key)) process.stderr.write(`${line}\n`);
      this.readings.set(key, { file: source.name, ...reading });
    };
    return { ...source, hints: hintsFor(this.options, role, role === this.mainTable), onReading };
  }

  /** Refuses at once on an error, which every other file would echo. */
  async questions(path: string, language: Language | undefined): Promise<Question[]> {
    const { questions, problems } = await readQuestions(await this.table(path, 'questions'), language);
    this.add(problems);
    this.refuseOnErrors();
    return questions;
  }

  add(problems: readonly Problem[]): void {
    for (const problem of problems) this.problems.push(problem);
  }

  has(code: string): boolean {
    return this.problems.some((problem) => problem.code === code);
  }

  refuseOnErrors(): void {
    if (!hasErrors(this.problems)) return;
    const count = countOf(this.problems, 'error');
    const plural = count > 1 ? 's' : '';
    const message = say({ en: `Refused: ${count} error${plural}.`, fr: `Refusé : ${count} erreur${plural}.` });
    throw new CliRefusal(message, this.shown(), { reading: [...this.readings.values()] });
  }

  /** Prints a command's result with its warnings, as one JSON object or for a reader. */
  print(json: boolean | undefined, result: object, printForReader: () => void): void {
    if (json) return printJson({ ...result, reading: [...this.readings.values()], problems: this.shown() });
    printProblems(this.shown());
    printForReader();
  }

  private shown(): ShownProblem[] {
    return this.problems.map((problem) => showProblem(problem, cliLanguage()));
  }
}
