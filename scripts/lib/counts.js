/** These tests mount a small file system, which a container may forbid. Nothing that CI installs can change that. */
const MAY_SKIP_IN_CI = /[\\/]test[\\/]operations[\\/]full-disk\.test\.ts$/;
const NOT_RUN = ['pending', 'skipped', 'disabled', 'todo'];

/** The tests that did not run although CI has all that they need, each as "file: name". */
export function unexpectedSkips(results) {
  return (results?.testResults ?? [])
    .filter((file) => !MAY_SKIP_IN_CI.test(file.name))
    .flatMap((file) =>
      file.assertionResults
        .filter((test) => NOT_RUN.includes(test.status))
        .map((test) => `${file.name}: ${test.fullName}`),
    );
}

/** Counts a whole test run. `results` is Jest's JSON report, missing when Jest stopped before writing it. */
export function countResults({ results, jestSucceeded, failedChecks, inCi = false }) {
  const failedInJest = results ? results.numFailedTests + results.numRuntimeErrorTestSuites : 1;
  const notRun = results ? results.numPendingTests + results.numTodoTests : 0;
  const failedBySkipping = inCi ? unexpectedSkips(results).length : 0;
  return {
    passed: results?.numPassedTests ?? 0,
    failed: failedChecks + Math.max(failedInJest, jestSucceeded ? 0 : 1) + failedBySkipping,
    skipped: notRun - failedBySkipping,
  };
}

export function countLine({ passed, failed, skipped }) {
  return `${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ''}`;
}

/** Most CI services set CI to "true"; some people set it to "false". */
export const isCi = ({ CI = '' }) => !['', '0', 'false'].includes(CI);
