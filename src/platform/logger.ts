import { destination, pino } from 'pino';

export const logger = pino(
  {
    level: 'warn',
    // Database errors carry their query's parameters, which may be embargoed text or secrets.
    serializers: {
      err: (error: unknown): unknown =>
        error instanceof Error ? { type: error.name, message: error.message, stack: error.stack } : String(error),
    },
  },
  destination({ dest: 2, sync: true }),
);
