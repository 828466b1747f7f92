import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from '@jest/globals';
import { Client } from './client.js';
import { sql } from './postgres-cluster.js';
import { Program } from './program.js';

/** Processes, databases and files for a `describe`, which are all removed at its end. */
export function useDeployment() {
  const adminToken = randomBytes(24).toString('hex');
  const programs: Program[] = [];
  const databases: string[] = [];
  const folders: string[] = [];
  afterAll(async () => {
    for (const program of programs) await program.kill();
    for (const name of databases) await sql(process.env.TEST_DATABASE_URL, `DROP DATABASE ${name} WITH (FORCE)`);
    for (const folder of folders) rmSync(folder, { recursive: true, force: true });
    const errors = programs.flatMap(({ log }) => log.filter(({ level }) => level >= 50));
    if (errors.length > 0) throw new Error(`Errors were logged:\n${JSON.stringify(errors, null, 1)}`);
  });
  const newFolder = () => folders[folders.push(mkdtempSync(join(tmpdir(), 'palmares-deployment-'))) - 1];
  return {
    adminToken,
    newFolder,
    async newDatabase(options = '') {
      const name = databases[databases.push(`palmares_test_${randomBytes(6).toString('hex')}`) - 1];
      await sql(process.env.TEST_DATABASE_URL, `CREATE DATABASE ${name} ${options}`);
      return Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: name }).href;
    },
    /** It serves as the `server` of a TestCampaign. */
    async start(parameters: string[], env: Record<string, string>, data = newFolder()) {
      const program = new Program([...parameters, '--data', data], { PALMARES_ADMIN_TOKEN: adminToken, ...env });
      programs.push(program);
      await program.start();
      return Object.assign(program, { admin: new Client(program.url, adminToken) });
    },
  };
}
