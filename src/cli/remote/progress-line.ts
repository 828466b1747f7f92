import { printable } from '../../formats/messages/catalog.js';
import { cliLanguage, say } from '../output.js';
import { timeLeftText, type TransferProgress } from './transfer.js';

const LOG_MILLISECONDS = 10_000;

/** One line of standard error, redrawn on a terminal; a log gets it every ten seconds. */
export class ProgressLine {
  private loggedAt = Date.now();

  show(label: string, { done, total, secondsLeft }: Omit<TransferProgress, 'stage'>): void {
    const language = cliLanguage();
    const left = secondsLeft === null ? null : timeLeftText(secondsLeft, language);
    const figures = [
      total ? (done / total).toLocaleString(language, { style: 'percent' }) : done > 0 && done.toLocaleString(language),
      left && say({ en: `about ${left} left`, fr: `encore ${left} environ` }),
    ].filter(Boolean);
    const line = printable(label) + (figures.length > 0 ? ` (${figures.join(', ')})` : '');
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line.slice(1 - (process.stderr.columns || 80))}`);
    else if (Date.now() - this.loggedAt >= LOG_MILLISECONDS) {
      this.loggedAt = Date.now();
      process.stderr.write(`${line}\n`);
    }
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
