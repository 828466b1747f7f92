import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Config } from '../config.js';
import { Hook } from '../hook.js';
import { repeat } from '../periodic.js';

const EVERY_TEN_MINUTES = 600_000;

@Injectable()
export class Upkeep implements OnModuleInit, OnModuleDestroy {
  /** Time to delete what has expired. */
  readonly sweeping = new Hook<null>();
  private stop?: () => Promise<void>;

  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
  ) {}

  onModuleInit(): void {
    this.stop = repeat('upkeep', EVERY_TEN_MINUTES, async () => {
      await this.sweeping.fire(this.dataSource.manager, null);
      await this.compact();
    });
  }

  async onModuleDestroy(): Promise<void> {
    await this.stop?.();
  }

  /** The embedded database never vacuums or checkpoints by itself. */
  async compact(): Promise<void> {
    if (!this.config.embedded) return;
    await this.dataSource.query('VACUUM ANALYZE');
    await this.dataSource.query('CHECKPOINT');
  }
}
