const common = {
  testEnvironment: '<rootDir>/test/support/environment.cjs',
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '^.+\\.ts$': ['@swc/jest', { jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }] },
  transformIgnorePatterns: ['/node_modules/', '/dist/'],
};

/** What `npm test -- --all` adds: sweeps of every route and file form, drills, hostile sizes, upgrades, fuzzing, packing, real data, and side stories. */
const ONLY_WITH_ALL = [
  '/test/api/access/',
  '/test/operations/',
  '/test/cli/(limits|methods).test.ts$',
  '/test/unit/(sql-rules|kinds/size-limits).test.ts$',
  '/test/compatibility/',
  '/sampled-coverage.test.ts$',
  '/api/(table-forms|corpus-forms|failed-jobs|mail-delivery|embedded-upkeep).test.ts$',
  '/api/(external-corpus-model|graded-appeals|graded-stale-labels).test.ts$',
  '/(fuzz|nq301|nq301-key|convert-real-data|large-corpus|judging-crowd|embedded-database|example-kind).test.ts$',
  '/api/second-judge-(model|nq301).test.ts$',
  '/api/model-(grading|endpoints).test.ts$',
  '/api/(systems|masked-starter).test.ts$',
  '/test/browser/(?!story.test.ts)',
];

const suite = (displayName, folder, options = {}) => ({
  ...common,
  displayName,
  roots: [`<rootDir>/test/${folder}`],
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: process.env.TEST_MAIN_ONLY ? ONLY_WITH_ALL : [],
  ...options,
});
const withProgram = {
  globalSetup: '<rootDir>/test/support/global-setup.js',
  globalTeardown: '<rootDir>/test/support/global-teardown.js',
};
const withServer = (database) => ({
  ...withProgram,
  moduleNameMapper: {
    ...common.moduleNameMapper,
    '^playwright-core$': '<rootDir>/test/support/unsandboxed/playwright-core.js',
    '^pg$': '<rootDir>/test/support/unsandboxed/pg.cjs',
  },
  globals: { TEST_DATABASE: database },
});

const hasPostgres = Boolean(process.env.TEST_DATABASE_URL);

export default {
  testTimeout: 120_000,
  // A test often waits for its server, for the clock or for mail, so three keep two cores busy. Four are slower.
  maxWorkers: 3,
  testSequencer: '<rootDir>/test/support/sequencer.cjs',
  projects: [
    suite('unit', 'unit', {
      moduleNameMapper: { ...common.moduleNameMapper, '^zod$': '<rootDir>/test/support/unsandboxed/zod.js' },
    }),
    suite('cli', 'cli', withProgram),
    suite('embedded', 'api', withServer('embedded')),
    ...(hasPostgres ? [suite('postgres', 'api', withServer('postgres'))] : []),
    suite('operations', 'operations', withServer(hasPostgres ? 'postgres' : 'embedded')),
    suite('compatibility', 'compatibility', withServer(hasPostgres ? 'postgres' : 'embedded')),
    // The pages are the same on either database, and a server starts sooner on PostgreSQL.
    suite('browser', 'browser', withServer(hasPostgres ? 'postgres' : 'embedded')),
  ],
};
