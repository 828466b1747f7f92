import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { Request } from 'express';
import { type Language, LANGUAGES } from '../../evaluation/language.js';

/** `?language=` serves download links, which cannot set a header. */
export function languageOf(request: Request): Language {
  const wanted = request.query.language ?? request.acceptsLanguages(...LANGUAGES);
  return LANGUAGES.find((language) => language === wanted) ?? 'en';
}

export const Lang = createParamDecorator((_: unknown, context: ExecutionContext) =>
  languageOf(context.switchToHttp().getRequest<Request>()),
);
