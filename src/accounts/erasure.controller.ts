import { Body, Controller, Param, Post, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { z } from 'zod';
import { Returns } from '../platform/http/returns.js';
import { Allow, Caller } from './access.js';
import { type ErasureRequest, erasureSchema } from './accounts.dto.js';
import { Erasures } from './erasures.service.js';
import type { User } from './user.entity.js';
import { Users } from './users.service.js';

const erasedSchema = z.object({ pseudonym: z.string() }).meta({ id: 'Erased' });
type Erased = z.infer<typeof erasedSchema>;

@Controller('api')
@ApiTags('Accounts')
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
    @Param('account', { schema: z.uuid() }) id: string,
    @Body({ schema: erasureSchema }) { password = '', confirm = false }: ErasureRequest,
    @Req() request: Request,
  ): Promise<Erased> {
    if (id === user.id) await this.users.confirmPassword(user, password, request.ip ?? '');
    return this.erasures.erase(id, user, confirm);
  }
}
