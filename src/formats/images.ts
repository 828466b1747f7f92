import type { Archive } from './archive/bytes.js';
import { openZip, verifyEntries, type Zip } from './archive/zip-reader.js';
import { catalog, error, firstFew, warning } from './messages/catalog.js';
import type { Problem } from './problem.js';
import { ProblemList, reportUnreadable, Unreadable } from './report.js';
import { innerPath, isClutter, pathInside, type Source } from './source.js';
import { TIMELESS, writeZip } from './zip.js';

export const IMAGE_PROBLEMS = catalog({
  'missing-images': warning((paths: readonly string[]) => ({
    en: `Images that the questions name and the zip lacks: ${firstFew(paths)}.`,
    fr: `Images citées par les questions et absentes du zip : ${firstFew(paths)}.`,
  })),
  'not-only-images': error((paths: readonly string[]) => ({
    en: `Teams get the whole zip, and it holds files that are not images: ${firstFew(paths)}. Remove them, since one could be the key.`,
    fr: `Les équipes reçoivent tout le zip, qui contient d’autres fichiers que des images : ${firstFew(paths)}. Retirez-les : l’un d’eux pourrait être le corrigé.`,
  })),
});

const MEDIA_TYPES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
  ['avif', 'image/avif'],
  ['svg', 'image/svg+xml'],
  ['bmp', 'image/bmp'],
  ['tif', 'image/tiff'],
  ['tiff', 'image/tiff'],
]);

/** The media type that a file's name gives. Null if it is no image's. */
export function imageTypeOf(path: string): string | null {
  return MEDIA_TYPES.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '') ?? null;
}

/** The image that a question names. Of several whose paths end alike, the one with the shortest path. */
export function imageIn(zip: Zip, wanted: string): Source | null {
  const ending = innerPath(wanted);
  if (ending === null || imageTypeOf(ending) === null) return null;
  if (zip.has(ending)) return zip.file(ending);
  const [path] = zip.paths.filter((one) => one.endsWith(`/${ending}`)).sort((a, b) => a.length - b.length);
  return path === undefined ? null : zip.file(path);
}

/** A zip is returned as it is. A folder is zipped, always to the same bytes. */
export async function zippedImages(source: Source): Promise<Source> {
  if (!source.files) return source;
  const entries: { path: string; source: Source }[] = [];
  for await (const file of source.files())
    if (!file.special) entries.push({ path: pathInside(source, file), source: file });
  return { name: 'images.zip', open: () => writeZip(entries, TIMELESS) };
}

/** An image may sit in any folder of the zip, as long as its path ends as the question's does. */
export async function imagesIn(
  name: string,
  archive: Archive,
  wanted: readonly string[],
): Promise<{ images: number; problems: Problem[] }> {
  const problems = new ProblemList(name);
  try {
    const zip = await openZip(archive);
    const paths = zip.paths.filter((path) => !isClutter(path));
    const others = paths.filter((path) => imageTypeOf(path) === null);
    if (others.length > 0) throw new Unreadable(IMAGE_PROBLEMS['not-only-images'](others));
    await verifyEntries(zip, paths);
    const endings = new Set(
      paths.flatMap((path) => path.split('/').map((_, depth, parts) => parts.slice(depth).join('/'))),
    );
    const missing = [...new Set(wanted)].filter((path) => !endings.has(innerPath(path) ?? ''));
    if (missing.length > 0) problems.report(IMAGE_PROBLEMS['missing-images'](missing));
    return { images: paths.length, problems: problems.sorted() };
  } catch (failure) {
    reportUnreadable(failure, problems.report);
    return { images: 0, problems: problems.sorted() };
  }
}
