const { default: Sequencer } = require('@jest/test-sequencer');

/** Without timings from an earlier run, Jest starts with the largest files, and ends waiting for these small, slow ones. */
const SLOW =
  /\/(drill|embargo|accessibility|matrix|backup|full-disk|malformed|nq301|wrapped-zip|spare-links|failed-jobs|embedded-database|mail-delivery|result-mail|story|limits)\.test\.ts$/;

module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((one, other) => SLOW.test(other.path) - SLOW.test(one.path));
  }
};
