/** Query, Sync and Flush: the messages after which a client waits for an answer. */
const REQUEST_ENDS = new Set([...'QSH'].map((type) => type.charCodeAt(0)));

/** Gathers PostgreSQL wire messages into whole requests, since PGlite cannot wait for the rest of one. */
export class RequestBuffer {
  private pending: Buffer = Buffer.alloc(0);
  private started = false;

  /** Returns the requests that these bytes complete, if any. */
  add(bytes: Uint8Array): Uint8Array | undefined {
    this.pending = Buffer.concat([this.pending, bytes]);
    const end = this.started ? this.endOfRequests() : this.endOfStartupPacket();
    if (end === 0) return undefined;
    this.started = true;
    const requests = this.pending.subarray(0, end);
    this.pending = this.pending.subarray(end);
    return requests;
  }

  /** The first packet has a length but no type. */
  private endOfStartupPacket(): number {
    if (this.pending.length < 4) return 0;
    const length = this.pending.readInt32BE(0);
    return length <= this.pending.length ? length : 0;
  }

  private endOfRequests(): number {
    let end = 0;
    for (let start = 0; start + 5 <= this.pending.length;) {
      const next = start + 1 + this.pending.readInt32BE(start + 1);
      if (next > this.pending.length) break;
      if (REQUEST_ENDS.has(this.pending.readUInt8(start))) end = next;
      start = next;
    }
    return end;
  }
}
