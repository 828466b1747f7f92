module.exports = globalThis.requireUnsandboxed('pg');
