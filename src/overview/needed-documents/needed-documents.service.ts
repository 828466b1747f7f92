import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { countCited, missingIds } from '../../corpora/cited-documents.store.js';
import { awaitedDocuments, countAwaited } from '../../judging/counts/counts.store.js';
import { citedByPool } from '../../judging/documents/citations.js';
import { awaitMissing, declareMissing, listed } from '../../judging/documents/document-changes.js';
import { lockExternal } from '../../judging/documents/document-upload.service.js';
import { audit } from '../../platform/audit.js';
import { InBackground } from '../../platform/background/in-background.js';
import { Refusal } from '../../platform/refusal.js';
import type { AwaitedDto, Declaration, IdList, NeededDto } from './needed-documents.dto.js';

const IDS_SHOWN = 20;

const asLines = (ids: readonly string[]): string => ids.map((id) => `${id}\n`).join('');
const versionOf = (ids: readonly string[]): string => createHash('sha256').update(asLines(ids)).digest('hex');

const LIST_CHANGED = new Refusal(409, 'needed-documents-changed', {
  en: 'The list of needed documents has changed since you read it. Nothing was declared missing: look at it again.',
  fr: 'La liste des documents attendus a changé depuis votre lecture. Rien n’a été déclaré introuvable : relisez-la.',
});

function notNeeded(ids: readonly string[]): Refusal {
  return new Refusal(409, 'document-not-needed', {
    en: `Ids that no item waits for: ${listed(ids)}. Nothing was declared missing.`,
    fr: `Identifiants qu’aucun élément n’attend : ${listed(ids)}. Rien n’a été déclaré introuvable.`,
  });
}

/** What a task lacks of its external corpus. It reads the stored counts as they are. */
@Injectable()
export class NeededDocuments {
  constructor(private readonly dataSource: DataSource) {}

  @InBackground()
  async summary({ task }: TaskScope): Promise<Omit<NeededDto, 'updating'>> {
    const { manager } = this.dataSource;
    const ids = await awaitedDocuments(manager, task.id);
    const { items: waitingItems } = await countAwaited(manager, task.id);
    const { uploaded, missing } = await countCited(manager, task);
    const first = ids.slice(0, IDS_SHOWN);
    return { needed: ids.length, first, version: versionOf(ids), waitingItems, uploaded, missing };
  }

  /** One id a line. */
  @InBackground()
  async file({ task }: TaskScope, list: IdList): Promise<Buffer> {
    const { manager } = this.dataSource;
    if (list === 'needed') return Buffer.from(asLines(await awaitedDocuments(manager, task.id)));
    if (list === 'missing') return Buffer.from(asLines(await missingIds(manager, task)));
    return Buffer.from(asLines(await citedByPool(manager, task, list)));
  }

  /** Returns how many are newly declared. A repeated request finds nothing left to do. */
  @InBackground()
  declareMissing(scope: TaskScope, { ids: chosen, all }: Declaration): Promise<number> {
    return this.dataSource.transaction(async (manager) => {
      const ref = await lockExternal(manager, scope);
      const needed = await awaitedDocuments(manager, ref.task.id);
      if (all !== undefined && needed.length > 0 && all !== versionOf(needed)) throw LIST_CHANGED;
      const ids = chosen ?? needed;
      const known = new Set([...needed, ...(await missingIds(manager, ref.task))]);
      const strangers = ids.filter((id) => !known.has(id));
      if (strangers.length > 0) throw notNeeded(strangers);

      const declared = await declareMissing(manager, ref, ids);
      if (declared === 0) return 0;
      await audit(manager, scope, 'change', {
        en: `Documents declared missing: ${listed(ids)}`,
        fr: `Documents déclarés introuvables : ${listed(ids)}`,
      });
      return declared;
    });
  }

  @InBackground()
  awaitMissing(scope: TaskScope): Promise<AwaitedDto> {
    return this.dataSource.transaction(async (manager) => {
      const outcome = await awaitMissing(manager, await lockExternal(manager, scope));
      if (outcome.awaited === 0) return outcome;
      await audit(manager, scope, 'change', {
        en: `Documents no longer declared missing: ${outcome.awaited}`,
        fr: `Documents qui ne sont plus déclarés introuvables : ${outcome.awaited}`,
      });
      return outcome;
    });
  }
}
