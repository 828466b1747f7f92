const SIZE = 624;
const SHIFT = 397;

/** MT19937, seeded by `init_genrand`, so that any other implementation draws the same numbers. */
export class Random {
  private readonly state = new Uint32Array(SIZE);
  private index = SIZE;

  constructor(seed: number) {
    let word = (this.state[0] = seed >>> 0);
    for (let at = 1; at < SIZE; at++) word = this.state[at] = (Math.imul(1812433253, word ^ (word >>> 30)) + at) >>> 0;
  }

  next(): number {
    if (this.index === SIZE) this.twist();
    let word = this.state[this.index++] as number;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }

  /** A whole number from 0 to `count` - 1. */
  draw(count: number): number {
    return Math.floor((this.next() * count) / 2 ** 32);
  }

  shuffled<T>(values: readonly T[]): T[] {
    const copy = [...values];
    for (let last = copy.length - 1; last > 0; last--) {
      const other = this.draw(last + 1);
      [copy[last], copy[other]] = [copy[other] as T, copy[last] as T];
    }
    return copy;
  }

  private twist(): void {
    const { state } = this;
    for (let at = 0; at < SIZE; at++) {
      const word = ((state[at] as number) & 0x80000000) | ((state[(at + 1) % SIZE] as number) & 0x7fffffff);
      state[at] = (state[(at + SHIFT) % SIZE] as number) ^ (word >>> 1) ^ (word & 1 ? 0x9908b0df : 0);
    }
    this.index = 0;
  }
}

export interface Sampling {
  trials: number;
  seed: number;
}

export const DEFAULT_SAMPLING: Sampling = { trials: 10_000, seed: 42 };
