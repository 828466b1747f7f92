import { Injectable } from '@nestjs/common';
import type { Campaign } from '../../campaigns/campaign.entity.js';
import { Judges } from '../../judging/judges.service.js';

export type JudgeNamer = (judgeId: string | null) => string | null;

@Injectable()
export class JudgeNames {
  constructor(private readonly judges: Judges) {}

  /** Names for organizers. The others get J1, J2..., in the order of the judges' random ids. */
  async for(campaign: Campaign, organizes: boolean): Promise<JudgeNamer> {
    const names = await this.judges.names(campaign);
    const shown = organizes ? names : new Map([...names.keys()].sort().map((id, index) => [id, `J${index + 1}`]));
    return (id) => shown.get(id ?? '') ?? null;
  }
}
