import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));
/** A test's server does not live long enough to repay the optimising of the embedded database's WebAssembly. */
export const SHORT_LIVED = ['--no-wasm-tier-up', '--no-wasm-dynamic-tiering', '--wasm-lazy-compilation'];

/** No setting is inherited: DATABASE_URL could name a real campaign's database. */
export const inherited = () => ({ PATH: process.env.PATH, NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE });

/** From below the range that the system gives to outgoing connections, one of which could take it during a restart. */
export async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 20_000);
    const server = createServer().listen(port, '127.0.0.1');
    if (await once(server, 'listening').catch(() => false)) return once(server.close(), 'close').then(() => port);
  }
}

export async function until(what, isTrue, seconds = 90) {
  for (const deadline = Date.now() + seconds * 1000; !(await isTrue()); await sleep(150)) {
    if (Date.now() > deadline) throw new Error(`Still waiting for ${what}.`);
  }
}

/** A `palmares serve` or `palmares worker`, which can be killed and started again on the same port. */
export class Program {
  /** Over all its lives. */
  output = '';
  url = '';

  constructor(parameters, env, { command = [process.execPath, ...SHORT_LIVED, CLI], cwd } = {}) {
    Object.assign(this, { parameters, env, command, cwd });
  }

  get isRunning() {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  get log() {
    return (this.output.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));
  }

  async start() {
    this.port ??= await freePort();
    const [program, ...flags] = this.command;
    const env = { ...inherited(), ...this.env };
    const from = this.output.length;
    this.child = spawn(program, [...flags, ...this.parameters, '--port', this.port], { env, cwd: this.cwd });
    for (const stream of [this.child.stdout, this.child.stderr]) stream.on('data', (text) => (this.output += text));
    await until(`palmares ${this.parameters[0]}`, () => !this.isRunning || this.output.includes('ready at', from));
    if (!this.isRunning) throw new Error(`palmares ${this.parameters[0]} stopped:\n${this.output.slice(from)}`);
    this.url = `http://127.0.0.1:${this.port}`;
    return this;
  }

  /** Returns its exit code. */
  async kill(signal = 'SIGKILL') {
    if (!this.isRunning) return this.child?.exitCode;
    this.child.kill(signal);
    return (await once(this.child, 'close'))[0];
  }
}

/** Runs a command that must succeed, and returns what it printed. */
export async function command(parameters, env = {}) {
  const child = spawn(process.execPath, [...SHORT_LIVED, CLI, ...parameters], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [output, errors, [code]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, 'close'),
  ]);
  const text = Buffer.concat(output).toString();
  if (code !== 0) throw new Error(`palmares ${parameters[0]} failed: ${Buffer.concat(errors)}${text.slice(0, 2000)}`);
  return text;
}
