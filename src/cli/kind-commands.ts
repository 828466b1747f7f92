import type { Command } from 'commander';
import { registerBaselineCommand } from '../kinds/qa/cli/baseline-command.js';

/** The commands that belong to one kind of task. Each is in its kind's `cli` folder. */
export const KIND_COMMANDS: ((program: Command) => void)[] = [registerBaselineCommand];
