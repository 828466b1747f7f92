function letterOf(index: number): string {
  const letter = String.fromCharCode(97 + (index % 26));
  return index < 26 ? letter : letter + Math.floor(index / 26);
}

/**
 * Letters for runs in rank order: two runs share one exactly when they cannot be told apart.
 * Each pair that lacks a common letter starts a group, which then takes in every run that it can.
 */
export function letterGroups(count: number, areDistinct: (a: number, b: number) => boolean): string[][] {
  const letters = Array.from({ length: count }, (): string[] => []);
  let groups = 0;
  const gather = (group: Set<number>): void => {
    for (let run = 0; run < count; run++) if ([...group].every((other) => !areDistinct(run, other))) group.add(run);
    for (const run of group) letters[run]?.push(letterOf(groups));
    groups += 1;
  };
  for (const [a, own] of letters.entries()) {
    for (let b = a; b < count; b++) {
      if (!areDistinct(a, b) && !own.some((letter) => letters[b]?.includes(letter))) gather(new Set([a, b]));
    }
  }
  return letters;
}
