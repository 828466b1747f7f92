const { TestEnvironment } = require('jest-environment-node');

/** Jest loads every package anew for each file, and runs it slowly. The stand-ins of `unsandboxed/` get round both. */
module.exports = class extends TestEnvironment {
  constructor(...parameters) {
    super(...parameters);
    this.global.requireUnsandboxed = require;
  }
};
