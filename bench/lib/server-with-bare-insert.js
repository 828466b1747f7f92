// The real server, with one more route as a baseline: the same cookie, CSRF check, guards and JSON, then one INSERT.
import 'reflect-metadata';
import { Body, Controller, Post } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Allow } from '../../dist/src/accounts/access.js';
import { AppModule } from '../../dist/src/server/app.module.js';
import { serve } from '../../dist/src/server/start.js';

class BareInsertController {
  constructor(dataSource) {
    this.dataSource = dataSource;
  }

  async insert({ labels: [{ id, item, label }] }) {
    await this.dataSource.query('INSERT INTO bare_labels VALUES ($1, $2, $3)', [id, item, label]);
    return { id };
  }
}

const { prototype } = BareInsertController;
Reflect.defineMetadata('design:paramtypes', [DataSource], BareInsertController);
Body()(prototype, 'insert', 0);
for (const decorate of [Post('bare-insert'), Allow('signed-in')]) {
  decorate(prototype, 'insert', Object.getOwnPropertyDescriptor(prototype, 'insert'));
}
Controller('api')(BareInsertController);
Reflect.getMetadata('controllers', AppModule).push(BareInsertController);

const { url } = await serve({ port: 0, host: '127.0.0.1', data: '.' });
console.log(`ready at ${url}`);
