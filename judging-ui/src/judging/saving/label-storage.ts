import { browserStore } from '../../base/storage';
import type { Entry, LabelStorage } from './label-queue';

// Each label has a key of its own, so that two tabs never write over each other's.

const PREFIX = 'palmares.label\n';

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
  return [...new Set(browserStore.keys(PREFIX).flatMap((key) => key.split('\n')[1] ?? []))];
}

export function labelStorage(queue: string): LabelStorage {
  const prefix = `${PREFIX}${queue}\n`;
  return {
    read: () => browserStore.keys(prefix).flatMap((key) => parse(browserStore.readText(key)) ?? []),
    write: (entry) => browserStore.write(prefix + entry.label.id, entry),
    remove: (id) => browserStore.remove(prefix + id),
    watch(onChange) {
      window.addEventListener('storage', ({ key, newValue }) => {
        if (key?.startsWith(prefix)) onChange(key.slice(prefix.length), parse(newValue));
      });
    },
  };
}
