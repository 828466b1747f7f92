import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';

test('written files are read back, and mutated files end in storable records or problems', () => {
  const args = ['scripts/fuzz.js', '--seconds', '0', '--seed', '1'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect([stderr, status]).toEqual(['', 0]);
  expect(stdout).toMatch(/\d{4} files read, 0 failures/);
});
