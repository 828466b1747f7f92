import { ARCHIVE_LIMITS, type ArchiveLimits, MAX_INFLATION, MAX_INFLATION_FROM_BYTES } from '../limits.js';
import { ARCHIVE_PROBLEMS } from '../messages/archive.js';
import { Unreadable } from '../report.js';

/** What an archive, with all those inside it, has used of the limits. Past one, it throws `Unreadable`. */
export class Budget {
  /** Once a limit is passed, nothing more should be read. */
  exhausted = false;
  private entries = 0;
  private bytes = 0;

  constructor(private readonly limits: ArchiveLimits = ARCHIVE_LIMITS) {}

  addEntries(count: number): void {
    if ((this.entries += count) <= this.limits.entries) return;
    this.exhausted = true;
    throw new Unreadable(ARCHIVE_PROBLEMS['too-many-entries'](this.limits.entries));
  }

  addBytes(count: number): void {
    if ((this.bytes += count) <= this.limits.inflatedBytes) return;
    this.exhausted = true;
    throw new Unreadable(ARCHIVE_PROBLEMS['archive-too-large'](this.limits.inflatedBytes));
  }

  /** Text shrinks 3 to 20 times. Far beyond that, there is no need to inflate gigabytes before refusing. */
  checkInflation(packed: number, inflated: number): void {
    if (inflated <= MAX_INFLATION_FROM_BYTES || inflated <= packed * MAX_INFLATION) return;
    this.exhausted = true;
    throw new Unreadable(ARCHIVE_PROBLEMS['archive-too-dense'](MAX_INFLATION));
  }
}
