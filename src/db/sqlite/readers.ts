import type { ChildProcess } from 'node:child_process';
import { DatabaseFailure, type Row } from '../driver.ts';
import { toFailure } from './connection.ts';
import { type ReadReply, type ReadRequest, spawnReader } from './reader-process.ts';

const MAX_READERS = 3;
const IDLE_MS = 30_000;

interface Read {
  request: ReadRequest;
  resolve(rows: Row[]): void;
  reject(error: unknown): void;
}

interface Reader {
  child: ChildProcess;
  read?: Read;
  idleTimer?: NodeJS.Timeout;
}

/** Child processes for reads that may be slow: started on demand, killed at the time limit, ended when idle. */
export class Readers {
  readonly #path: string;
  readonly #timeoutMs: number;
  readonly #readers = new Set<Reader>();
  readonly #waiting = new Set<Read>();
  #isClosed = false;

  constructor(path: string, timeoutMs: number) {
    this.#path = path;
    this.#timeoutMs = timeoutMs;
  }

  read(request: ReadRequest): Promise<Row[]> {
    if (this.#isClosed) return Promise.reject(new DatabaseFailure('unknown'));

    let timer: NodeJS.Timeout;

    return new Promise<Row[]>((resolve, reject) => {
      const read = { request, resolve, reject };
      timer = setTimeout(() => this.#expire(read), this.#timeoutMs);
      this.#waiting.add(read);
      this.#dispatch();
    }).finally(() => clearTimeout(timer));
  }

  close(): void {
    this.#isClosed = true;
    for (const read of this.#waiting) read.reject(new DatabaseFailure('unknown'));
    this.#waiting.clear();
    for (const reader of this.#readers) this.#end(reader);
  }

  #dispatch(): void {
    for (const read of this.#waiting) {
      const reader = [...this.#readers].find((candidate) => !candidate.read) ?? this.#start();
      if (!reader) return;

      this.#waiting.delete(read);
      clearTimeout(reader.idleTimer);
      reader.read = read;
      reader.child.send(read.request);
    }
  }

  #start(): Reader | undefined {
    if (this.#readers.size >= MAX_READERS) return undefined;

    const child = spawnReader(this.#path, Math.ceil(this.#timeoutMs));
    const reader: Reader = { child };
    this.#readers.add(reader);

    child.on('message', (reply: ReadReply) => this.#answer(reader, reply));
    child.on('error', (error) => this.#end(reader, error));
    child.on('exit', (code, signal) => this.#end(reader, new Error(`A reader ended with ${signal ?? code}`)));

    // A read's own timer keeps the process alive. An idle reader must not.
    child.unref();
    child.channel?.unref();

    return reader;
  }

  #answer(reader: Reader, reply: ReadReply): void {
    if ('rows' in reply) reader.read?.resolve(reply.rows);
    else reader.read?.reject(toFailure(reply.failure.code, reply.failure));

    reader.read = undefined;
    reader.idleTimer = setTimeout(() => this.#end(reader), IDLE_MS).unref();
    this.#dispatch();
  }

  #expire(read: Read): void {
    read.reject(new DatabaseFailure('timeout'));
    this.#waiting.delete(read);

    const reader = [...this.#readers].find((candidate) => candidate.read === read);
    if (reader) this.#end(reader);
  }

  #end(reader: Reader, cause?: unknown): void {
    if (!this.#readers.delete(reader)) return;

    clearTimeout(reader.idleTimer);
    reader.child.kill('SIGKILL');
    reader.read?.reject(new DatabaseFailure('unknown', cause));
    this.#dispatch();
  }
}
