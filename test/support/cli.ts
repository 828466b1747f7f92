import { spawn } from 'node:child_process';
import { CLI as CLI_PATH, SHORT_LIVED } from './program.js';

export { CLI_PATH };

export interface CliOptions {
  env?: Record<string, string | undefined>;
  cwd?: string;
  input?: string | Buffer;
}

export interface CliResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs the built command, in English unless `env` sets LC_ALL. */
export function palmares(args: string[], options: CliOptions = {}): Promise<CliResult> {
  return new Promise((resolve, reject) => {
    const env = { ...process.env, LC_ALL: 'C', ...options.env };
    const child = spawn(process.execPath, [...SHORT_LIVED, CLI_PATH, ...args], { cwd: options.cwd, env });
    let stdout = '';
    let stderr = '';
    child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
    child.on('error', reject);
    child.on('close', (code) => resolve({ code: code ?? -1, stdout, stderr }));
    // The command may exit without reading its input.
    child.stdin.on('error', () => undefined).end(options.input);
  });
}
