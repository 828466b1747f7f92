const LONGEST = 60;

/** A name that any file system takes. */
export const plainName = (name: string): string =>
  [...name.replace(/[^\p{L}\p{N}._-]|^\./gu, '_')].slice(0, LONGEST).join('');

/** Plain names that stay apart on a file system that ignores case. */
export function distinctFileNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((wanted) => {
    let name = plainName(wanted);
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${plainName(wanted)}-${number}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
