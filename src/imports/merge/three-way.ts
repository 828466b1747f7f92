import { createHash } from 'node:crypto';
import { digestOf, type Fields } from './fields.js';
import type { History, Place } from './history.js';

export const SIDES = ['server', 'folder'] as const;
export type Side = (typeof SIDES)[number];

/** Who changed a value: only the folder, only the server, or possibly both. */
type Origin = Side | 'conflict';

/** A field on which the server and the folder disagree. */
export interface Difference {
  /** Depends on both values, so that a choice no longer applies when either changes. */
  id: string;
  place: Place;
  field: string;
  server: unknown;
  folder: unknown;
  origin: Origin;
  winner: Side;
  /** A conflict for which no side has been chosen. Its winner is provisional. */
  isOpen: boolean;
}

export interface Choices {
  byId: ReadonlyMap<string, Side>;
  /** For the conflicts that are not named. */
  others: Side | null;
  /** The provisional winner of a conflict that has no choice. */
  meanwhile: Side;
}

/** Fields that only make sense together, such as a release and a deadline. */
export interface Link {
  binds(field: string): boolean;
  holds(fields: Fields): boolean;
}

/** Decides, field by field, between the server's value and the folder's. */
export class ThreeWay {
  readonly differences: Difference[] = [];
  /** Where linked fields are still invalid together, after the choices that were made. */
  readonly misfits: Place[] = [];

  constructor(
    readonly history: History,
    private readonly choices: Choices,
  ) {}

  /** For one value. */
  decide(place: Place, field: string, server: unknown, folder: unknown): Side {
    const difference = this.compare(place, field, server, folder);
    if (difference) this.differences.push(difference);
    return difference?.winner ?? 'server';
  }

  /** For a disagreement that is a conflict whatever the history says. */
  settle(place: Place, field: string, server: unknown, folder: unknown): Side {
    const difference = this.differenceOf(place, field, server, folder, 'conflict');
    this.differences.push(difference);
    return difference.winner;
  }

  merge(place: Place, server: Fields, folder: Fields, links: readonly Link[] = []): Fields {
    const names = [...new Set([...folder.keys(), ...server.keys()])];
    let found = names.flatMap((name) => this.compare(place, name, server.get(name), folder.get(name)) ?? []);
    for (const link of links) {
      if (link.holds(combine(server, folder, found))) continue;
      // Each side's edit is valid alone, but they are invalid together.
      found = found.map((one) =>
        link.binds(one.field) ? this.differenceOf(place, one.field, one.server, one.folder, 'conflict') : one,
      );
      if (!link.holds(combine(server, folder, found))) this.misfits.push(place);
    }
    this.differences.push(...found);
    return combine(server, folder, found);
  }

  private compare(place: Place, field: string, server: unknown, folder: unknown): Difference | null {
    const onServer = digestOf(server);
    const inFolder = digestOf(folder);
    if (onServer === inFolder) return null;
    return this.differenceOf(place, field, server, folder, this.originOf(place, field, onServer, inFolder));
  }

  private originOf(place: Place, field: string, onServer: string, inFolder: string): Origin {
    if (!this.history.isKnown) return 'conflict';
    const trace = this.history.traceOf(place, field);
    if (inFolder === trace.last) return 'server';
    // Going back to an earlier value may be meant, or may come from an older copy of the folder.
    const goesBack = trace.earlier?.includes(inFolder) ?? false;
    const mayBeStale = goesBack || this.history.isAnothersChange(trace);
    return onServer === trace.last && !mayBeStale ? 'folder' : 'conflict';
  }

  private differenceOf(place: Place, field: string, server: unknown, folder: unknown, origin: Origin): Difference {
    const identity = JSON.stringify([digestOf(place), field, digestOf(server), digestOf(folder)]);
    const id = createHash('sha256').update(identity).digest('hex').slice(0, 10);
    const chosen = this.choices.byId.get(id) ?? (origin === 'conflict' ? this.choices.others : origin);
    return { id, place, field, server, folder, origin, winner: chosen ?? this.choices.meanwhile, isOpen: !chosen };
  }
}

function combine(server: Fields, folder: Fields, differences: readonly Difference[]): Fields {
  const merged = new Map([...folder, ...server]);
  for (const { field, winner } of differences) {
    const side = winner === 'server' ? server : folder;
    if (side.has(field)) merged.set(field, side.get(field));
    else merged.delete(field);
  }
  return merged;
}
