import TestSequencer from '@jest/test-sequencer';

/** Jest estimates a file's duration from its size, and these are small but slow. */
const SLOW_FILES = /test\/(chaos|replay|fuzz\/arguments)\.spec\.ts$/;
/** The files of a group run consecutively, so that a worker reuses its shared casino. */
const GROUPS = [
  /test\/web\//,
  /test\/limits\//,
  /test\/(games|community|commands|fuzz)\//,
  /test\/operating\//,
  /test\/api\//,
];

const getRank = ({ path }) => (SLOW_FILES.test(path) ? -2 : GROUPS.findIndex((group) => group.test(path)));

/** Slow files first and the groups of short files last, so that the workers finish together. */
export default class GroupingSequencer extends TestSequencer {
  sort(tests) {
    return super.sort(tests).toSorted((a, b) => getRank(a) - getRank(b));
  }
}
