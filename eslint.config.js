import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { noImportCircle } from './scripts/lib/import-circles.js';
import { importDirection } from './scripts/lib/import-direction.js';
import { translatedText } from './scripts/lib/translated-text.js';

const server = ['src/**/*.ts', 'migrations/**/*.ts'];
const ui = ['judging-ui/src/**/*.{ts,tsx}'];

/** It loads the whole program, which takes a third of ESLint's time. Plain `npm test` leaves it out. */
const withTypes = {
  files: server,
  languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  rules: { '@typescript-eslint/no-floating-promises': 'error' },
};

export default defineConfig(
  globalIgnores(['dist', 'data', 'coverage', '**/*.generated.ts']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'ObjectExpression > SpreadElement > ObjectExpression, ArrayExpression > SpreadElement > ArrayExpression',
          message: 'Write the members in place, however the line wraps.',
        },
        {
          selector: 'VariableDeclarator[id.type="ArrayPattern"] > ArrayExpression.init:not(:has(> SpreadElement))',
          message: 'Declare one name a statement.',
        },
      ],
      // French typography needs no-break spaces.
      'no-irregular-whitespace': ['error', { skipTemplates: true, skipRegExps: true, skipJSXText: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: [...server, ...ui],
    plugins: {
      palmares: {
        rules: {
          'import-direction': importDirection,
          'no-import-circle': noImportCircle,
          'translated-text': translatedText,
        },
      },
    },
    rules: {
      'palmares/import-direction': 'error',
      'palmares/no-import-circle': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  process.env.TEST_MAIN_ONLY ? [] : withTypes,
  {
    files: ui,
    plugins: { 'react-hooks': reactHooks },
    rules: {
      'palmares/translated-text': 'error',
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
