import { Controller, Get, Injectable } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { Returns } from '../platform/http/returns.js';

/** Holds the OpenAPI document, which can only be built once the application exists. */
@Injectable()
export class ApiDocument {
  get: () => object = () => ({});
}

@Controller('api')
@ApiTags('Server')
export class StatusController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly document: ApiDocument,
  ) {}

  @Get('health')
  @Allow('public')
  @Returns('Answers once the server and its database are ready', z.object({ status: z.literal('ok') }))
  async health(): Promise<{ status: 'ok' }> {
    await this.dataSource.query('SELECT 1');
    return { status: 'ok' };
  }

  @Get('openapi.json')
  @Allow('public')
  @Returns('This API, as an OpenAPI document', z.looseObject({}))
  openApi(): object {
    return this.document.get();
  }
}
