export default globalThis.requireUnsandboxed('pg');
