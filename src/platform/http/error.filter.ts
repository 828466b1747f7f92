import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { Request, Response } from 'express';
import { showProblem } from '../../formats/problem.js';
import { ConfirmationNeeded } from '../consent.js';
import { EditConflict } from '../edit-conflict.js';
import { logFailure } from '../logger.js';
import { OUTAGE_REFUSALS, outageOf } from '../outage.js';
import { notFound, Refusal } from '../refusal.js';
import { languageOf } from './language.js';
import { routeOf, traceOf } from './request-log.js';
import type { ErrorDto } from './schemas.js';

function refusalOf(error: unknown): Refusal | null {
  if (error instanceof Refusal) return error;
  const status = error instanceof HttpException ? error.getStatus() : (error as { status?: unknown } | null)?.status;
  if (status === 404) return notFound();
  if (status === 413) {
    return new Refusal(413, 'request-too-large', {
      en: 'The request is too large.',
      fr: 'La requête est trop grosse.',
    });
  }
  if (typeof status !== 'number' || status >= 500) return null;
  return new Refusal(status, 'invalid-request', {
    en: 'The request is malformed: check its address and its JSON.',
    fr: 'La requête est mal formée : vérifiez son adresse et son JSON.',
  });
}

const SERVER_ERROR = new Refusal(500, 'server-error', {
  en: 'The server met an error. Try again; if it lasts, tell its administrator.',
  fr: 'Le serveur a rencontré une erreur. Réessayez ; si elle persiste, prévenez son administrateur.',
});

@Catch()
export class ErrorFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    const refusal = refusalOf(error);
    const id = traceOf(request)?.id;
    if (!refusal && !response.destroyed)
      logFailure(error, 'a request failed', { request: id, route: routeOf(request) });
    // A download that broke off must not look complete.
    if (response.headersSent) return void response.destroy();

    const outage = outageOf(error);
    const { status, code, text, problems } = refusal ?? (outage ? OUTAGE_REFUSALS[outage] : SERVER_ERROR);
    const language = languageOf(request);
    const body: ErrorDto = { code, message: text[language] };
    if (problems.length > 0) body.problems = problems.map((problem) => showProblem(problem, language));
    if (error instanceof ConfirmationNeeded) body.consequences = error.consequences.map((one) => one[language]);
    if (error instanceof EditConflict) body.conflicts = error.conflicts;
    if (status >= 500) body.request = id;
    if (status === 503) response.set('Retry-After', '5');
    for (const header of ['Content-Disposition', 'Content-Length']) response.removeHeader(header);
    response.status(status).type('json').json(body);
  }
}
