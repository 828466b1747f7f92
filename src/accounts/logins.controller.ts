import { Delete, Get, Param, Req } from '@nestjs/common';
import type { Request } from 'express';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { rows } from '../platform/database/sql.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { ApiController } from '../platform/http/routes.js';
import { found } from '../platform/refusal.js';
import { Allow, Caller } from './access.js';
import { type LoginDto, loginSchema } from './accounts.dto.js';
import type { LoginDetails } from './logins.js';
import type { User } from './user.entity.js';

/** The login's own id would let a reader forge its cookie's content. */
const PUBLIC_ID = `encode(sha256(convert_to('login ' || sid, 'UTF8')), 'hex')`;

@ApiController('Accounts', 'account/logins')
export class LoginsController {
  constructor(private readonly dataSource: DataSource) {}

  @Get()
  @Allow('signed-in')
  @Returns('The browsers in which I am signed in, the latest first', z.array(loginSchema))
  async list(@Caller() user: User, @Req() request: Request): Promise<LoginDto[]> {
    const logins = await rows<{ id: string; current: boolean; details: LoginDetails }>(
      this.dataSource.manager,
      `SELECT ${PUBLIC_ID} AS id, sid = $2 AS current, sess -> 'details' AS details FROM logins
       WHERE user_id = $1 AND expire > now() AND sess ? 'details' ORDER BY sess #>> '{details,startedAt}' DESC`,
      [user.id, request.sessionID],
    );
    return logins.map(({ details, ...login }) => ({ ...login, ...details }));
  }

  @Delete()
  @Allow('signed-in')
  @ReturnsNothing('End all my logins but this one')
  async endOthers(@Caller() user: User, @Req() request: Request): Promise<void> {
    const sql = 'DELETE FROM logins WHERE user_id = $1 AND sid <> $2';
    await rows(this.dataSource.manager, sql, [user.id, request.sessionID]);
  }

  @Delete(':login')
  @Allow('signed-in')
  @ReturnsNothing('End one of my logins')
  async end(@Caller() user: User, @Param('login') id: string): Promise<void> {
    const sql = `DELETE FROM logins WHERE user_id = $1 AND ${PUBLIC_ID} = $2 RETURNING 1`;
    found((await rows(this.dataSource.manager, sql, [user.id, id]))[0]);
  }
}
