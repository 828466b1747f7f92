import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Source } from '../../formats/source.js';
import { Config } from '../config.js';
import { firstRow, rows } from '../database/sql.js';
import { fileTooLarge, plainFileName } from '../http/upload.js';
import { isReadByAJob } from '../jobs/jobs.store.js';
import { found, Refusal } from '../refusal.js';
import { CHUNK_BYTES, FileStore } from './file-store.service.js';
import type { StoredFile } from './stored-file.entity.js';

export interface NewUpload {
  name: string;
  size: number;
  fingerprint: string;
}

export interface UploadState {
  id: string;
  size: number;
  received: number;
}

/** Receives a large file in parts. It is a staged file, which expires a day after it was last touched. */
@Injectable()
export class Uploads {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
    private readonly files: FileStore,
  ) {}

  /** Starts an upload, or finds the one that this person began with the same file. */
  async open(ownerId: string, { name: given, size, fingerprint }: NewUpload): Promise<UploadState> {
    const megabytes = this.config.env.PALMARES_MAX_ARCHIVE_MB;
    if (size > megabytes * 2 ** 20) throw fileTooLarge(megabytes);
    const { manager } = this.dataSource;
    const name = plainFileName(given);
    const [begun] = await rows<{ id: string }>(
      manager,
      `SELECT id FROM uploads JOIN files ON id = file_id
       WHERE owner_id = $1 AND fingerprint = $2 AND name = $3 AND size = $4 ORDER BY received DESC LIMIT 1`,
      [ownerId, fingerprint, name, size],
    );
    if (begun) return this.touch(ownerId, begun.id);
    const id = await this.files.create(name, size);
    await rows(manager, 'INSERT INTO uploads VALUES ($1, $2, $3)', [id, ownerId, fingerprint]);
    return { id, size, received: 0 };
  }

  /** A part can be sent twice: what is already there stays. */
  async append(ownerId: string, id: string, offset: number, part: Source): Promise<UploadState> {
    const { size, received } = await this.touch(ownerId, id);
    if (offset > received || offset % CHUNK_BYTES !== 0) {
      throw new Refusal(409, 'wrong-offset', {
        en: `The next part must start at byte ${received}, not ${offset}.`,
        fr: `La partie suivante doit commencer à l’octet ${received}, et non ${offset}.`,
      });
    }
    const end = await this.files.write(id, offset, part, (at, { length }) => {
      if (length === Math.min(CHUNK_BYTES, size - at)) return;
      throw new Refusal(400, 'wrong-part-size', {
        en: `A part must be a multiple of ${CHUNK_BYTES} bytes, or end where the file ends, at byte ${size}.`,
        fr: `Une partie doit être un multiple de ${CHUNK_BYTES} octets, ou finir avec le fichier, à l’octet ${size}.`,
      });
    });
    const sql = 'UPDATE uploads SET received = greatest(received, $2) WHERE file_id = $1';
    await rows(this.dataSource.manager, sql, [id, end]);
    return { id, size, received: Math.max(received, end) };
  }

  /** The file, which must have arrived whole. Its checksum is not known. */
  async file(ownerId: string, id: string): Promise<StoredFile> {
    const { size, received } = await this.touch(ownerId, id);
    if (received === size) return this.files.get(id);
    throw new Refusal(409, 'upload-incomplete', {
      en: `Only ${received} of the file’s ${size} bytes have arrived. Send the rest first.`,
      fr: `Seuls ${received} des ${size} octets du fichier sont arrivés. Envoyez d’abord la suite.`,
    });
  }

  async discard(ownerId: string, id: string): Promise<void> {
    await this.touch(ownerId, id);
    if (!(await isReadByAJob(this.dataSource.manager, id))) return this.files.discard({ id });
    throw new Refusal(409, 'upload-in-use', {
      en: 'This file is being imported. Cancel the import first.',
      fr: 'Ce fichier est en cours d’import. Annulez d’abord l’import.',
    });
  }

  private async touch(ownerId: string, id: string): Promise<UploadState> {
    const sql = 'SELECT id, size, received FROM files JOIN uploads ON file_id = id WHERE id = $1 AND owner_id = $2';
    const upload = found(await firstRow<UploadState>(this.dataSource.manager, sql, [id, ownerId]));
    await this.files.postponeExpiry(id);
    return upload;
  }
}
