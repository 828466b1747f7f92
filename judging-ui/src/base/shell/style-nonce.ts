/** What a style element must carry under the server's content security policy. */
export const STYLE_NONCE = document.querySelector<HTMLElement>('meta[name=style-nonce]')?.nonce ?? '';

// The library that locks the scrolling behind a dialog looks for it here.
Object.assign(globalThis, { __webpack_nonce__: STYLE_NONCE });
