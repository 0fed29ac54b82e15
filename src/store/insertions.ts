import { type ChainLink, jsonRows, type Parameter, placeholders, type Sql } from './sql.ts';

interface Target {
  table: string;
  /** The first holds the id of what the row belongs to. */
  columns: [owner: string, ...string[]];
  /** Those of the others that are not text, where there may be several rows. */
  integers?: string[];
  /** With a key the link is required, and has that as its `id`. SQLite gives the rowid. */
  key?: string;
  onConflict?: string;
}

interface Placing {
  name: string;
  /** The earlier links that it is written after, and only together with. */
  after: string[];
  /** One of those links, or an id that is known already. */
  owner: string | number | null;
}

/**
 * Makes the links that add rows to one table. On PostgreSQL they select from earlier links, as any other does. On
 * SQLite they are plain `values`, for which it keeps no temporary table or statement journal, and parses no JSON.
 */
export class Insertions {
  readonly #into: string;
  readonly #plain: string;

  constructor(private readonly target: Target) {
    const { table, columns, onConflict = '' } = target;

    this.#into = `insert into ${table} (${columns.join(', ')})`;
    this.#plain = `${this.#into} values (${placeholders(columns.length)}) ${onConflict}`;
  }

  one({ dialect }: Pick<Sql, 'dialect'>, placing: Placing, row: Parameter[]): ChainLink {
    return dialect === 'sqlite'
      ? this.#bound(placing, row)
      : this.#selected(placing, placeholders(row.length), placing.after, row);
  }

  /** The statement's text does not depend on how many there are. */
  many(sql: Pick<Sql, 'dialect'>, placing: Placing, rows: Parameter[][]): ChainLink {
    if (sql.dialect === 'sqlite') return this.#bound(placing, [], rows);

    const { columns, integers } = this.target;
    const cells = columns
      .slice(1)
      .map((name, at) => (integers?.includes(name) ? `cast(value ->> ${at} as bigint)` : `value ->> ${at}`));

    return this.#selected(
      placing,
      cells.join(', '),
      [...placing.after, jsonRows(sql)],
      [JSON.stringify(rows)],
    );
  }

  #bound({ name, owner }: Placing, parameters: Parameter[], rows?: Parameter[][]): ChainLink {
    const isLinked = typeof owner === 'string';

    return {
      name,
      text: this.#plain,
      ownedBy: isLinked ? owner : undefined,
      parameters: isLinked ? parameters : [owner, ...parameters],
      rows,
      isRequired: this.target.key !== undefined,
    };
  }

  #selected(
    { name, after, owner }: Placing,
    cells: string,
    from: string[],
    parameters: Parameter[],
  ): ChainLink {
    const { key, onConflict = '' } = this.target;
    const isLinked = typeof owner === 'string';

    return {
      name,
      reads: after,
      text: `${this.#into} select ${isLinked ? `${owner}.id` : 'cast(? as bigint)'}, ${cells}
        ${from.length > 0 ? `from ${from.join(', ')}` : ''} ${onConflict} ${key ? `returning ${key} as id` : ''}`,
      parameters: isLinked ? parameters : [owner, ...parameters],
      isRequired: key !== undefined,
    };
  }
}
