import { Module } from '@nestjs/common';
import { CorporaController } from './corpora.controller.js';
import { Corpora } from './corpora.service.js';

@Module({ controllers: [CorporaController], providers: [Corpora], exports: [Corpora] })
export class CorporaModule {}
