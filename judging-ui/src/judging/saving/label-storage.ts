import type { Entry, LabelStorage } from './label-queue';

// Each label has a key of its own, so that two tabs never write over each other's.

const PREFIX = 'palmares.label\n';

function storedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

function parse(text: string | null): Entry | null {
  try {
    const entry = JSON.parse(text ?? 'null') as Entry | null;
    return typeof entry?.label.id === 'string' ? entry : null;
  } catch {
    return null;
  }
}

/** The names of the queues that have something in this browser. */
export function storedQueues(): string[] {
  return [...new Set(storedKeys(PREFIX).flatMap((key) => key.split('\n')[1] ?? []))];
}

export function labelStorage(queue: string): LabelStorage {
  const prefix = `${PREFIX}${queue}\n`;
  return {
    read: () => storedKeys(prefix).flatMap((key) => parse(localStorage.getItem(key)) ?? []),
    write(entry) {
      try {
        localStorage.setItem(prefix + entry.label.id, JSON.stringify(entry));
        return true;
      } catch {
        return false;
      }
    },
    remove(id) {
      try {
        localStorage.removeItem(prefix + id);
      } catch {
        // Without storage, it was never there.
      }
    },
    watch(onChange) {
      window.addEventListener('storage', ({ key, newValue }) => {
        if (key?.startsWith(prefix)) onChange(key.slice(prefix.length), parse(newValue));
      });
    },
  };
}
