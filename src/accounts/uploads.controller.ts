import { Body, Delete, Post } from '@nestjs/common';
import { z } from 'zod';
import { type NewUpload, Uploads, type UploadState } from '../platform/files/uploads.service.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { ApiController, IdParam } from '../platform/http/routes.js';
import { namedObject, namedStrictObject } from '../platform/http/schemas.js';
import { TakesUpload, type Upload, Uploaded } from '../platform/http/upload.js';
import { Allow, Caller } from './access.js';
import type { User } from './user.entity.js';

const newUploadSchema = namedStrictObject('NewUpload', {
  name: z.string().max(1000),
  size: z.int().min(0),
  fingerprint: z
    .string()
    .regex(/^[\w-]{1,100}$/)
    .describe('Changes whenever the file does: its checksum, or the time of its last change.'),
});

const uploadSchema = namedObject('Upload', {
  id: z.string(),
  size: z.number(),
  received: z.number().describe('Where the next part starts.'),
});

const partFields = z.strictObject({
  offset: z
    .string()
    .regex(/^\d{1,15}$/)
    .describe('Where the part starts in the file. Each part but the last is a multiple of 256 KiB.'),
});

export const fromUploadSchema = z.strictObject({
  upload: z.uuid().describe('An upload of the caller’s, which has arrived whole.'),
  confirm: z.boolean().optional().describe('Go on despite the consequences that a first try listed.'),
});

@ApiController('Jobs', 'uploads')
export class UploadsController {
  constructor(private readonly uploads: Uploads) {}

  @Post()
  @Allow('any-organizer')
  @Returns('Start to send a large file in parts, or resume with the same name, size and fingerprint', uploadSchema)
  open(@Caller() user: User, @Body({ schema: newUploadSchema }) file: NewUpload): Promise<UploadState> {
    return this.uploads.open(user.id, file);
  }

  @Post(':upload/parts')
  @Allow('any-organizer')
  @TakesUpload('PALMARES_MAX_ARCHIVE_MB', partFields)
  @Returns('Send the next part of my upload', uploadSchema)
  append(
    @Caller() user: User,
    @IdParam('upload') id: string,
    @Uploaded() { source, fields }: Upload<z.infer<typeof partFields>>,
  ): Promise<UploadState> {
    return this.uploads.append(user.id, id, Number(fields.offset), source);
  }

  @Delete(':upload')
  @Allow('any-organizer')
  @ReturnsNothing('Delete my upload; otherwise it expires after a day')
  discard(@Caller() user: User, @IdParam('upload') id: string): Promise<void> {
    return this.uploads.discard(user.id, id);
  }
}
