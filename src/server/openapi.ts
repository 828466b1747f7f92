import 'reflect-metadata';
import type { INestApplication } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { AppModule } from './app.module.js';
import { PUBLIC_ROUTES } from './public-routes.js';

export function describeApi(app: INestApplication): OpenAPIObject {
  const heading = new DocumentBuilder()
    .setTitle('Palmares')
    .setVersion('1')
    .setDescription(
      'Send an API token as a bearer token. Messages follow `Accept-Language` (en, fr). ' +
        "Each route's `x-allow` lists who may call it. One marked `x-internal` may change in any release.",
    )
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'API token' })
    .build();
  const document = SwaggerModule.createDocument(app, heading);
  for (const [path, operations] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      if (!PUBLIC_ROUTES.includes(`${method.toUpperCase()} ${path}`)) Object.assign(operation, { 'x-internal': true });
    }
  }
  return document;
}

/** For the build, which has no database. */
export async function buildOpenApiDocument(): Promise<OpenAPIObject> {
  const app = await NestFactory.create(AppModule.with(null, null), { preview: true, logger: ['error'] });
  return describeApi(app);
}
