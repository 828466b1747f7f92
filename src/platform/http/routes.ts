import { applyDecorators, Controller, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';

/** Routes under `/api`. `tag` is their heading in the OpenAPI document. */
export function ApiController(tag: string, path = ''): ClassDecorator {
  return applyDecorators(Controller(`api/${path}`), ApiTags(tag));
}

/** A UUID in the path. Any other text gets a 404. */
export function IdParam(name: string): ParameterDecorator {
  return Param(name, { schema: z.uuid() });
}
