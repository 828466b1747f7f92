import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { type Erasure, Erasures } from '../accounts/erasures.service.js';
import { rows } from '../platform/database/sql.js';
import { Campaign } from './campaign.entity.js';
import { Members } from './members.service.js';

/** What the erasure of an account means for its campaigns. */
@Injectable()
export class MemberErasure {
  constructor(
    private readonly members: Members,
    erasures: Erasures,
  ) {
    erasures.erasing.listen((manager, erasure) => this.leaveAll(manager, erasure));
  }

  private async leaveAll(manager: EntityManager, { user, by }: Erasure): Promise<void> {
    const sql = 'SELECT campaign_id AS id FROM memberships WHERE user_id = $1 ORDER BY 1';
    for (const { id } of await rows<{ id: string }>(manager, sql, [user.id])) {
      const campaign = await manager.findOneByOrFail(Campaign, { id });
      await this.members.dismiss(manager, { user: by, campaign }, user.id);
    }
    await rows(manager, 'DELETE FROM registrations WHERE user_id = $1', [user.id]);
    await rows(manager, 'DELETE FROM removals WHERE user_id = $1', [user.id]);
    await rows(manager, 'DELETE FROM invitations WHERE sender_id = $1 OR fold_case(email) = fold_case($2)', [
      user.id,
      user.login,
    ]);
  }
}
