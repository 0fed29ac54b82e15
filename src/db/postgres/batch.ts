import { randomBytes } from 'node:crypto';
import pg, { type Connection, type FieldDef, type PoolClient } from 'pg';
import utils from 'pg/lib/utils.js';

/** Should a pooler hand over another process's session, none of its prepared statements has one of our names. */
export const STATEMENT_PREFIX = `countersign_${randomBytes(6).toString('hex')}`;

export interface Statement {
  text: string;
  /** With a name it is prepared once on each connection. */
  name?: string;
  values?: unknown[];
  wantsFields?: boolean;
}

export interface Answer {
  /** Each value is the server's own text. */
  rows: (string | null)[][];
  /** What the server says that it did: "UPDATE 2", or "ROLLBACK". */
  tag: string;
  fields?: FieldDef[];
}

/** Either all the answers, or an error and those that came before it. */
export interface Answered {
  answers: Answer[];
  error?: Error;
}

const preparedOn = new WeakMap<PoolClient, Set<string>>();

/**
 * The driver ends each query with a Sync, at which the server commits and sends its answer. This has one Sync for all
 * its statements, so they are one transaction and have one reply.
 */
class Batch extends pg.Query {
  readonly answers: Answer[] = [];
  /** The names that this prepares. */
  readonly added = new Set<string>();
  declare callback: (error?: Error) => void;
  #next: Answer = { rows: [], tag: '' };

  constructor(
    private readonly statements: Statement[],
    private readonly prepared: Set<string>,
  ) {
    super('');
  }

  override submit = (connection: Connection): void => {
    for (const { text, name = '', values = [], wantsFields } of this.statements) {
      if (!this.prepared.has(name) && !this.added.has(name)) this.#prepare(connection, name, text);
      connection.bind({ statement: name, values: values.map((value) => utils.prepareValue(value)) }, true);
      if (wantsFields) connection.describe({ type: 'P' }, true);
      connection.execute({}, true);
    }
    connection.sync();
  };

  /** After an error it is not known which were prepared. To close one that was not does no harm. */
  #prepare(connection: Connection, name: string, text: string): void {
    if (name !== '') {
      connection.close({ type: 'S', name }, true);
      this.added.add(name);
    }
    connection.parse({ name, text, types: [] }, true);
  }

  handleRowDescription({ fields }: { fields: FieldDef[] }): void {
    this.#next.fields = fields;
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    this.#next.rows.push(fields);
  }

  handleCommandComplete({ text }: { text: string }): void {
    this.#next.tag = text;
    this.answers.push(this.#next);
    this.#next = { rows: [], tag: '' };
  }
}

/** A statement costs little beside the system calls that carry it, so batches of one tick go out in one write. */
export function sendBatch(client: PoolClient, statements: Statement[]): Promise<Answered> {
  const { stream } = client.connection;
  const prepared = preparedOn.get(client) ?? new Set();
  const batch = new Batch(statements, prepared);
  preparedOn.set(client, prepared);

  if (stream.writableCorked === 0) {
    stream.cork();
    process.nextTick(() => stream.uncork());
  }

  return new Promise((resolve) => {
    batch.callback = (error) => {
      for (const name of batch.added) error ? prepared.delete(name) : prepared.add(name);
      resolve({ answers: batch.answers, error: error ?? undefined });
    };
    client.query(batch);
  });
}

export function onlyAnswer({ answers: [answer], error }: Answered): Answer {
  if (error || !answer) throw error;

  return answer;
}

export function sendOne(client: PoolClient, statement: Statement): Promise<Answer> {
  return sendBatch(client, [statement]).then(onlyAnswer);
}
