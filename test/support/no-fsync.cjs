// Preloaded in every thread of a test server. What a killed process wrote is still there, so these tests need not wait
// for the disk. `test/cli/embedded-database.test.ts` checks the real thing.
require('node:fs').fsyncSync = () => undefined;
