import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { CLI as CLI_PATH, inherited, SHORT_LIVED } from './program.js';
import { endOfRun, type Run, takeProcess } from './warm-processes.js';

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

const SERVER_COMMANDS = ['serve', 'worker', 'backup', 'restore', 'admin'];
/** Node reads others, such as NODE_OPTIONS and TZ, only when it starts. */
const READ_BY_THE_PROGRAM = /^(PALMARES_|XDG_|LC_ALL$|TMPDIR$)/;

function needsItsOwnProcess(args: string[], { env = {} }: CliOptions) {
  return (
    SERVER_COMMANDS.includes(args[0]) ||
    // It reads a password line by line, from a real standard input.
    args[0] === 'login' ||
    args.some((arg) => arg.startsWith('/dev/')) ||
    Object.keys(env).some((name) => !READ_BY_THE_PROGRAM.test(name))
  );
}

/** Runs the built command, in English unless `env` sets LC_ALL. */
export function palmares(args: string[], options: CliOptions = {}): Promise<CliResult> {
  const run = {
    args: args.map(String),
    env: { ...process.env, LC_ALL: 'C', ...options.env },
    cwd: resolve(options.cwd ?? '.'),
    input: options.input,
  };
  return needsItsOwnProcess(args, options) ? inNewProcess(run) : inWarmProcess(run);
}

async function inWarmProcess(run: Run): Promise<CliResult> {
  // A module may choose its words when it is loaded, so a process keeps to one language.
  const warm = takeProcess({ program: CLI_PATH, nodeFlags: [], env: { ...inherited(), LC_ALL: run.env.LC_ALL } });
  warm.child.send(run);
  const result = await endOfRun(warm);
  if (!result) throw new Error(`palmares ${run.args[0]} crashed:\n${readFileSync(warm.logFile, 'utf8')}`);
  // An object of this test file's own, which `toStrictEqual` expects.
  return { ...result };
}

function inNewProcess({ args, env, cwd, input }: Run): Promise<CliResult> {
  return new Promise((done, reject) => {
    const child = spawn(process.execPath, [...SHORT_LIVED, CLI_PATH, ...args], { cwd, env });
    let stdout = '';
    let stderr = '';
    child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
    child.on('error', reject);
    child.on('close', (code) => done({ code: code ?? -1, stdout, stderr }));
    // The command may exit without reading its input.
    child.stdin.on('error', () => undefined).end(input);
  });
}
