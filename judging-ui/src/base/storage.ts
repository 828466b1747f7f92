/** One of the browser's stores. It may be blocked or full: nothing is then found in it, and writing returns false. */
class Store {
  constructor(private readonly area: 'localStorage' | 'sessionStorage') {}

  keys(prefix: string): string[] {
    return this.attempt((storage) => Object.keys(storage).filter((key) => key.startsWith(prefix))) ?? [];
  }

  readText(key: string): string | null {
    return this.attempt((storage) => storage.getItem(key));
  }

  read<Value>(key: string): Value | null {
    return this.attempt((storage) => JSON.parse(storage.getItem(key) ?? 'null') as Value | null);
  }

  writeText(key: string, text: string): boolean {
    return this.attempt((storage) => storage.setItem(key, text)) !== null;
  }

  write(key: string, value: unknown): boolean {
    return this.writeText(key, JSON.stringify(value));
  }

  remove(key: string): void {
    this.attempt((storage) => storage.removeItem(key));
  }

  private attempt<Result>(act: (storage: Storage) => Result): Result | null {
    try {
      return act(window[this.area]);
    } catch {
      return null;
    }
  }
}

export const browserStore = new Store('localStorage');
export const tabStore = new Store('sessionStorage');
