import { randomUUID } from 'node:crypto';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { logger } from '../logger.js';

export interface Trace {
  id: string;
  /** When its headers arrived, on the clock of `performance.now()`. */
  startedAt: number;
}

export interface Answered {
  method: string;
  route: string;
  /** 499 when the caller left first. */
  status: number;
  milliseconds: number;
}

const traces = new WeakMap<Request, Trace>();

export const traceOf = (request: Request): Trace | undefined => traces.get(request);

/** The pattern, since a path can name a question and a query can quote one. */
export function routeOf(request: Request): string {
  const pattern = (request.route as { path?: unknown } | undefined)?.path;
  return typeof pattern === 'string' && pattern.startsWith('/api/') ? pattern : 'other';
}

/** Gives each request an id, which a trusted proxy may choose, and logs its outcome. */
export function traceRequests(trustsProxy: boolean, onAnswer: (answered: Answered) => void): RequestHandler {
  return (request: Request, response: Response, next: NextFunction): void => {
    const given = trustsProxy ? request.get('x-request-id') : undefined;
    const trace = { id: given && /^[\w-]{8,64}$/.test(given) ? given : randomUUID(), startedAt: performance.now() };
    traces.set(request, trace);
    response.setHeader('X-Request-Id', trace.id);
    response.once('close', () => {
      const answered = {
        method: request.method,
        route: routeOf(request),
        status: response.writableEnded ? response.statusCode : 499,
        milliseconds: Math.round(performance.now() - trace.startedAt),
      };
      onAnswer(answered);
      const user = (request.user as { id: string } | undefined)?.id;
      logger.info({ request: trace.id, ...answered, user }, 'a request was answered');
    });
    next();
  };
}
