import { ARCHIVE_PROBLEMS } from '../messages/archive.js';
import { Unreadable } from '../report.js';

export type Packing = 'gzip' | 'zip' | 'tar';

/** The compressions that are recognised but not read, by their signatures in hexadecimal. */
const UNREAD_PACKINGS: readonly (readonly [RegExp, string])[] = [
  [/^425a683[1-9]314159265359/, 'bzip2'],
  [/^fd377a585a00/, 'xz'],
  [/^28b52ffd/, 'zstd'],
  [/^377abcaf271c/, '7z'],
  [/^526172211a07/, 'rar'],
  [/^1f9d/, 'compress, .Z'],
];

/** Null for a plain file. Throws `Unreadable` for a compression that is not read. */
export function packingOf(head: Buffer): Packing | null {
  const start = head.toString('hex', 0, 10);
  const unread = UNREAD_PACKINGS.find(([signature]) => signature.test(start))?.[1];
  if (unread !== undefined) throw new Unreadable(ARCHIVE_PROBLEMS['unsupported-archive'](unread));
  if (start.startsWith('1f8b')) return 'gzip';
  if (/^504b(0304|0506)/.test(start)) return 'zip';
  return isTarHeader(head) ? 'tar' : null;
}

/** Old tar files have no signature, but every header has a checksum. */
function isTarHeader(head: Buffer): boolean {
  if (head.toString('latin1', 257, 263) === 'ustar\0' || head.toString('latin1', 257, 265) === 'ustar  \0') return true;
  if (head.length < 512 || head[99] !== 0) return false;
  const sum = head.subarray(0, 512).reduce((total, byte, at) => total + (at >= 148 && at < 156 ? 32 : byte), 0);
  return sum === parseInt(head.toString('latin1', 148, 156), 8);
}

/** Word, Excel and OpenDocument files are zips, but not archives. */
export function isOfficeFile(paths: readonly string[]): boolean {
  return paths.includes('[Content_Types].xml') || (paths.includes('mimetype') && paths.includes('content.xml'));
}
