export const { chromium } = globalThis.requireUnsandboxed('playwright-core');
