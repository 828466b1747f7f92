// Preloaded in every thread: appends one byte to FSYNC_LOG for each fsync that reaches Node, and fails on demand.
import fs from 'node:fs';

const { fsyncSync } = fs;
fs.fsyncSync = (descriptor) => {
  if (fs.existsSync(`${process.env.FSYNC_LOG}.fail`)) throw new Error('EIO: i/o error, fsync');
  fsyncSync(descriptor);
  fs.appendFileSync(process.env.FSYNC_LOG, '.');
};
