const { default: Sequencer } = require('@jest/test-sequencer');

/** Without timings from an earlier run, Jest starts with the largest files, and ends waiting for these small, slow ones. */
const SLOW =
  /\/(drill|embargo|accessibility|matrix|backup|full-disk|malformed|nq301|spare-links|embedded-database|limits)\.test\.ts$/;
/** A test that needs a server takes longer than its size suggests. The others fill the last seconds. */
const NEEDS_SERVER = /\/test\/(api|browser|operations|compatibility)\//;

const urgencyOf = ({ path }) => Number(SLOW.test(path)) + Number(NEEDS_SERVER.test(path));

module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((one, other) => urgencyOf(other) - urgencyOf(one));
  }
};
