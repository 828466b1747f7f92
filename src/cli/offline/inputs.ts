import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { fileSource } from '../../formats/disk.js';
import { countOf, hasErrors, type Problem, showProblem, type ShownProblem } from '../../formats/problem.js';
import { bufferSource, type Source } from '../../formats/source.js';
import { CliRefusal, cliLanguage, printJson, printProblems, say } from '../output.js';

/** Readers open a table several times, so a pipe is read into memory. `-` is standard input. */
export async function inputSource(path: string): Promise<Source> {
  if (path === '-' || path === '/dev/stdin') return bufferSource('stdin', await buffer(process.stdin));
  const found = await stat(path).catch(() => null);
  return found?.isFIFO() ? bufferSource(path, await buffer(createReadStream(path))) : fileSource(path);
}

/** The problems of all the files that a command reads. */
export class InputProblems {
  private readonly problems: Problem[] = [];

  add(problems: readonly Problem[]): void {
    for (const problem of problems) this.problems.push(problem);
  }

  refuseOnErrors(): void {
    if (!hasErrors(this.problems)) return;
    const count = countOf(this.problems, 'error');
    const plural = count > 1 ? 's' : '';
    const message = say({ en: `Refused: ${count} error${plural}.`, fr: `Refusé : ${count} erreur${plural}.` });
    throw new CliRefusal(message, this.shown());
  }

  /** Prints a command's result with its warnings, as one JSON object or for a reader. */
  print(json: boolean | undefined, result: object, printForReader: () => void): void {
    if (json) return printJson({ ...result, problems: this.shown() });
    printProblems(this.shown());
    printForReader();
  }

  private shown(): ShownProblem[] {
    return this.problems.map((problem) => showProblem(problem, cliLanguage()));
  }
}
