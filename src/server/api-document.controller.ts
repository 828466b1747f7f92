import { Get, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { Returns } from '../platform/http/returns.js';
import { ApiController } from '../platform/http/routes.js';

/** Holds the OpenAPI document, which can only be built once the application exists. */
@Injectable()
export class ApiDocument {
  get: () => object = () => ({});
}

@ApiController('Server')
export class ApiDocumentController {
  constructor(private readonly document: ApiDocument) {}

  @Get('openapi.json')
  @Allow('public')
  @Returns('This API, as an OpenAPI document', z.looseObject({}))
  openApi(): object {
    return this.document.get();
  }
}
