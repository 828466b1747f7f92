/** Counts a whole test run. `results` is Jest's JSON report, missing when Jest stopped before writing it. */
export function countResults({ results, jestSucceeded, failedChecks }) {
  const failedInJest = results ? results.numFailedTests + results.numRuntimeErrorTestSuites : 1;
  return {
    passed: results?.numPassedTests ?? 0,
    failed: failedChecks + Math.max(failedInJest, jestSucceeded ? 0 : 1),
    skipped: results ? results.numPendingTests + results.numTodoTests : 0,
  };
}

export function countLine({ passed, failed, skipped }) {
  return `${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ''}`;
}
