import { Body, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { z } from 'zod';
import { Returns } from '../platform/http/returns.js';
import { ApiController, IdParam } from '../platform/http/routes.js';
import { namedObject } from '../platform/http/schemas.js';
import { Allow, Caller } from './access.js';
import { type ErasureRequest, erasureSchema } from './accounts.dto.js';
import { Erasures } from './erasures.service.js';
import type { User } from './user.entity.js';
import { Users } from './users.service.js';

const erasedSchema = namedObject('Erased', { pseudonym: z.string() });
type Erased = z.infer<typeof erasedSchema>;

@ApiController('Accounts')
export class ErasureController {
  constructor(
    private readonly users: Users,
    private readonly erasures: Erasures,
  ) {}

  @Post('account/erasure')
  @Allow('signed-in')
  @Returns('Erase my account; its labels stay under a pseudonym', erasedSchema)
  eraseMine(
    @Caller() user: User,
    @Body({ schema: erasureSchema }) body: ErasureRequest,
    @Req() request: Request,
  ): Promise<Erased> {
    return this.erase(user, user.id, body, request);
  }

  @Post('accounts/:account/erasure')
  @Allow('administrator')
  @Returns('Erase an account; its labels stay under a pseudonym', erasedSchema)
  async erase(
    @Caller() user: User,
    @IdParam('account') id: string,
    @Body({ schema: erasureSchema }) { password = '', confirm = false }: ErasureRequest,
    @Req() request: Request,
  ): Promise<Erased> {
    if (id === user.id) await this.users.confirmPassword(user, password, request.ip ?? '');
    return this.erasures.erase(id, user, confirm);
  }
}
