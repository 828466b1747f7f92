export default globalThis.requireUnsandboxed('exceljs');
