import { createHash, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { Source } from '../../formats/source.js';
import { oneRow, rows } from '../database/sql.js';
import { Upkeep } from '../database/upkeep.service.js';
import { logFailure } from '../logger.js';
import { StoredFile } from './stored-file.entity.js';
import { freeUsedBuffers } from './used-buffers.js';

export const CHUNK_BYTES = 256 * 1024;

async function* evenChunks(stream: Readable): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of stream as AsyncIterable<Buffer>) {
    pieces.push(piece);
    size += piece.length;
    if (size < CHUNK_BYTES) continue;
    let pending = Buffer.concat(pieces);
    for (; pending.length >= CHUNK_BYTES; pending = pending.subarray(CHUNK_BYTES)) {
      yield pending.subarray(0, CHUNK_BYTES);
    }
    pieces = [pending];
    size = pending.length;
  }
  if (size > 0) yield Buffer.concat(pieces);
}

/** For kept files, once nothing refers to them. */
export async function deleteFiles(manager: EntityManager, files: Pick<StoredFile, 'id'>[]): Promise<void> {
  await rows(manager, 'DELETE FROM files WHERE id = ANY ($1)', [files.map(({ id }) => id)]);
}

/** For staged files that are no longer wanted. The hour lets a download under way end. */
export async function expireSoon(manager: EntityManager, files: Pick<StoredFile, 'id'>[]): Promise<void> {
  const sql = `UPDATE files SET expires_at = now() + '1 hour' WHERE id = ANY ($1) AND expires_at > now() + '1 hour'`;
  await rows(manager, sql, [files.map(({ id }) => id)]);
}

/** Keeps uploaded files and exports in the database, byte for byte. */
@Injectable()
export class FileStore {
  constructor(
    private readonly dataSource: DataSource,
    upkeep: Upkeep,
  ) {
    upkeep.sweeping.listen((manager) => rows(manager, 'DELETE FROM files WHERE expires_at < now()'));
  }

  /** Writes in short statements. The file is swept away after a day, unless a transaction `keep`s it. */
  async stage(source: Source, onCreated?: (id: string) => Promise<void>): Promise<StoredFile> {
    const id = await this.create(source.name, 0);
    const hash = createHash('sha256');
    try {
      await onCreated?.(id);
      const size = await this.write(id, 0, source, (_, bytes) => hash.update(bytes));
      await this.dataSource.manager.update(StoredFile, { id }, { size, sha256: hash.digest('hex') });
      return await this.get(id);
    } catch (error) {
      await this.discard({ id });
      throw error;
    }
  }

  /** A staged file whose bytes are yet to be written. */
  async create(name: string, size: number): Promise<string> {
    const id = randomUUID();
    const sql = `INSERT INTO files (id, name, size, expires_at) VALUES ($1, $2, $3, now() + '1 day')`;
    await rows(this.dataSource.manager, sql, [id, name, size]);
    return id;
  }

  /** Writes from `start`, the edge of a chunk, and returns the end. `inspect` sees each chunk first. */
  async write(
    id: string,
    start: number,
    source: Source,
    inspect: (at: number, bytes: Buffer) => void,
  ): Promise<number> {
    let at = start;
    for await (const bytes of evenChunks(await source.open())) {
      inspect(at, bytes);
      const sql = 'INSERT INTO file_chunks VALUES ($1, $2, $3) ON CONFLICT DO NOTHING';
      await rows(this.dataSource.manager, sql, [id, at / CHUNK_BYTES, bytes]);
      at += bytes.length;
      freeUsedBuffers();
    }
    return at;
  }

  async postponeExpiry(id: string): Promise<void> {
    await rows(this.dataSource.manager, `UPDATE files SET expires_at = now() + '1 day' WHERE id = $1`, [id]);
  }

  async keep(manager: EntityManager, file: StoredFile): Promise<void> {
    await manager.update(StoredFile, { id: file.id }, { expiresAt: null });
  }

  /** Deletes a staged file; one that was kept stays. If that fails, the file expires, and the caller's work stands. */
  async discard(file: Pick<StoredFile, 'id'>): Promise<void> {
    const sql = 'DELETE FROM files WHERE id = $1 AND expires_at IS NOT NULL';
    await rows(this.dataSource.manager, sql, [file.id]).catch((error) => logFailure(error, 'a staged file stays'));
  }

  get(id: string): Promise<StoredFile> {
    return this.dataSource.manager.findOneByOrFail(StoredFile, { id });
  }

  /** Never read inside a transaction: the embedded database has a single connection. */
  source(file: StoredFile): Source {
    return { name: file.name, open: () => this.read(file, 0, file.size) };
  }

  /** The bytes from `start` up to, and without, `end`. */
  read(file: StoredFile, start: number, end: number): Readable {
    return Readable.from(this.slices(file.id, start, Math.min(end, file.size)), { objectMode: false });
  }

  private async *slices(id: string, start: number, end: number): AsyncGenerator<Buffer> {
    for (let at = start; at < end;) {
      const offset = at % CHUNK_BYTES;
      const length = Math.min(CHUNK_BYTES - offset, end - at);
      const { bytes } = await oneRow<{ bytes: Buffer }>(
        this.dataSource.manager,
        'SELECT substr(bytes, $3, $4) AS bytes FROM file_chunks WHERE file_id = $1 AND position = $2',
        [id, Math.floor(at / CHUNK_BYTES), offset + 1, length],
      );
      yield bytes;
      at += length;
      freeUsedBuffers();
    }
  }
}
