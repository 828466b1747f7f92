import { Get } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { InBackground } from '../../platform/background/in-background.js';
import { Returns } from '../../platform/http/returns.js';
import { iso } from '../../platform/http/schemas.js';
import { countModelLabels, modelsOf } from './model-labels.store.js';
import * as dto from './models.dto.js';

@TaskController('Models’ labels', 'judging/models')
export class LabelModelsController {
  constructor(private readonly dataSource: DataSource) {}

  @Get()
  @Allow('organizer')
  @Returns('The models that have labelled items of the task', dto.labelModelsSchema)
  @InBackground()
  async list(@Scope() { task }: TaskScope): Promise<dto.LabelModels> {
    const { manager } = this.dataSource;
    const listed: dto.LabelModels = [];
    for (const model of await modelsOf(manager, task)) {
      listed.push({ ...model, updatedAt: iso(model.updatedAt), labels: await countModelLabels(manager, model.id) });
    }
    return listed;
  }
}
