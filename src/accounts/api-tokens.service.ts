import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Config } from '../platform/config.js';
import { rows } from '../platform/database/sql.js';
import { notFound } from '../platform/refusal.js';
import { ApiToken } from './api-token.entity.js';
import { hashSecret, newSecret, sameSecret } from './secrets.js';
import { User } from './user.entity.js';
import { ADMIN_TOKEN_LOGIN } from './users.service.js';

@Injectable()
export class ApiTokens implements OnModuleInit {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
  ) {}

  async onModuleInit(): Promise<void> {
    if (!this.config.env.PALMARES_ADMIN_TOKEN) return;
    await rows(
      this.dataSource.manager,
      `INSERT INTO users (login, name, is_admin) VALUES ($1, 'administrator', true) ON CONFLICT DO NOTHING`,
      [ADMIN_TOKEN_LOGIN],
    );
  }

  /** The token itself is returned once and never stored. */
  async create(user: User, name: string): Promise<{ record: ApiToken; token: string }> {
    const token = `plm_${newSecret()}`;
    const { manager } = this.dataSource;
    const record = await manager.save(
      manager.create(ApiToken, { userId: user.id, name, tokenHash: hashSecret(token) }),
    );
    return { record, token };
  }

  list(user: User): Promise<ApiToken[]> {
    return this.dataSource.manager.find(ApiToken, { where: { userId: user.id }, order: { createdAt: 'ASC' } });
  }

  async revoke(user: User, id: string): Promise<void> {
    const { affected } = await this.dataSource.manager.delete(ApiToken, { id, userId: user.id });
    if (!affected) throw notFound();
  }

  async ownerOf(token: string): Promise<User | null> {
    const { manager } = this.dataSource;
    const adminToken = this.config.env.PALMARES_ADMIN_TOKEN;
    if (adminToken && sameSecret(token, adminToken)) return manager.findOneBy(User, { login: ADMIN_TOKEN_LOGIN });
    return manager
      .createQueryBuilder(User, 'user')
      .innerJoin(ApiToken, 'token', 'token.userId = user.id')
      .where('token.tokenHash = :hash', { hash: hashSecret(token) })
      .getOne();
  }
}
