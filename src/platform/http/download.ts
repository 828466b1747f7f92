import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';

/** Always an attachment of no particular type, so that a browser never renders what a user wrote. */
export function startDownload(response: Response, fileName: string): void {
  const ascii = fileName.replace(/[^\w.-]/g, '_');
  const encoded = encodeURIComponent(fileName).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  response.setHeader('Content-Disposition', `attachment; filename="${ascii}"; filename*=UTF-8''${encoded}`);
  response.setHeader('Content-Type', 'application/octet-stream');
}

export async function sendDownload(response: Response, fileName: string, content: Readable): Promise<void> {
  startDownload(response, fileName);
  await pipeline(content, response);
}
