import { applyDecorators, Global, Module, type ModuleMetadata } from '@nestjs/common';

/** A module whose services any other module can inject. ESLint decides which folder may use which. */
export function Feature(parts: Pick<ModuleMetadata, 'controllers' | 'providers'>): ClassDecorator {
  return applyDecorators(Global(), Module({ ...parts, exports: parts.providers }));
}
