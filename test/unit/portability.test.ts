import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import semver from 'semver';
import { checkNode } from '../../scripts/lib/install.js';

const { engines } = JSON.parse(readFileSync('package.json', 'utf8'));
const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));

test('every runtime dependency runs on every Node of `engines`', () => {
  const narrower = Object.keys(packages).filter((path) => {
    const range = packages[path].engines?.node;
    return range && !packages[path].dev && !semver.subset(engines.node, range);
  });
  expect(narrower).toEqual([]);
});

test('every Node of `engines` has zlib.crc32', () => {
  expect(semver.subset(engines.node, '^20.15.0 || >=22.2.0')).toBe(true);
});

test('npm start takes the versions of `engines`, and names any other', () => {
  for (let major = 18; major <= 27; major++) {
    for (let minor = 0; minor <= 22; minor++) {
      const version = `${major}.${minor}.0`;
      if (semver.satisfies(version, engines.node)) expect(() => checkNode(version)).not.toThrow();
      else expect(() => checkNode(version)).toThrow(version);
    }
  }
});
