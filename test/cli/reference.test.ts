import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';

test('the manual has every problem code and every limit, and the JSON Schema is the reader’s', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/reference.js', '--check'], { encoding: 'utf8' });
  expect([stderr, status]).toEqual(['', 0]);
});
