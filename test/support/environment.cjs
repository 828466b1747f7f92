const vm = require('node:vm');
const { TestEnvironment } = require('jest-environment-node');

const idleProcesses = [];

/** Jest's own environment, made faster. */
module.exports = class extends TestEnvironment {
  constructor(...parameters) {
    // Jest puts a proxy before the global object, which makes each use of `Math` or `Number` many times slower.
    const { createContext } = vm;
    vm.createContext = () => createContext(vm.constants.DONT_CONTEXTIFY);
    try {
      super(...parameters);
    } finally {
      vm.createContext = createContext;
    }
    // Jest loads every package anew for each file. The stand-ins of `unsandboxed/` load the large ones once.
    this.global.requireUnsandboxed = require;
    this.global.idleProcesses = idleProcesses;
  }
};
