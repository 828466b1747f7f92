import { expect, test } from '@jest/globals';
import { readableTrace } from '../../../src/kinds/text/evidence.js';

test('a judge who tags errors reads the reasoning step by step, and not which system it is', () => {
  const steps = [
    { kind: 'method', text: 'react' },
    { kind: 'prompt', text: 'You are…' },
    { kind: 'thought', text: 'Où ?' },
    { kind: 'action', text: 'Search[Loire]' },
  ];
  expect(readableTrace(JSON.stringify(steps), 'fr')).toBe('Réflexion\nOù ?\n\nAction\nSearch[Loire]');
  expect(readableTrace('["one", 2]', 'en')).toBe('one\n\n2');
  expect(readableTrace('Plain [text]', 'en')).toBe('Plain [text]');
});
