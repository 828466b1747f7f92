import { Get, UseGuards } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { InBackground } from '../../platform/background/in-background.js';
import { Returns } from '../../platform/http/returns.js';
import { IdParam } from '../../platform/http/routes.js';
import { Judges } from '../judges.service.js';
import { ONLY_WITH_VERDICTS, SPECIALIST_IF_ASKED } from '../judging.guards.js';
import * as dto from './second-look.dto.js';
import { listSecondLook, opinionOn } from './second-look.js';

@TaskController('Adjudication', 'adjudication/second-look')
@UseGuards(ONLY_WITH_VERDICTS, SPECIALIST_IF_ASKED)
export class SecondLookController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: Judges,
  ) {}

  @Get()
  @Allow('adjudicator')
  @Returns('The verdicts that a model contradicts, mixed with as many that it does not', dto.secondLookSchema)
  @InBackground()
  async list(@Scope() scope: TaskScope): Promise<dto.SecondLook> {
    return listSecondLook(this.dataSource.manager, scope, await this.judges.idOf(scope));
  }

  @Get(':item')
  @Allow('adjudicator')
  @Returns('What the model said of an item, once I have confirmed or overruled its verdict', dto.modelOpinionSchema)
  async opinion(@Scope() scope: TaskScope, @IdParam('item') itemId: string): Promise<dto.ModelOpinion> {
    return opinionOn(this.dataSource.manager, scope, itemId.toLowerCase(), await this.judges.idOf(scope));
  }
}
