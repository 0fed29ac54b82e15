import type { ChainResult, Link, Parameter, Sql } from './sql.ts';

export type Links = [Link, ...Link[]];

export class DroppedRow extends Error {
  constructor() {
    super('The store dropped a row without an error');
  }
}

/** SQLSTATE classes that say nothing of the statement: connection, transaction state, rollback, resources, locks, shutdown. */
const PASSING_CLASSES = /^(08|25|40|53|55|57|58)/;

/** Whether the store itself turned the statement down, so that sending it again would be of no use. */
export function isRefusal(error: unknown): boolean {
  if (error instanceof DroppedRow) return true;

  const { code = '', severity } = (error ?? {}) as { code?: string; severity?: string };

  return severity === undefined ? /^SQLITE_(?!BUSY|LOCKED)/.test(code) : !PASSING_CLASSES.test(code);
}

/**
 * For SQLite, where a statement costs no round trip and cannot write two tables. The committing thread runs it from
 * its source text, so it may use nothing outside itself.
 */
export function runInTurn(
  rowsOf: (text: string, parameters: Parameter[]) => unknown[][],
  links: Links,
  Dropped: new () => Error,
): ChainResult | undefined {
  const ids: ChainResult = {};

  for (const link of links) {
    const { name, text, parameters, rows = [[]], reads = [], isRequired } = link;
    const earlier = reads.map((each) => `${each} (id) as (select cast(? as integer))`).join(', ');
    const statement = earlier ? `with ${earlier} ${text}` : text;
    const shared = reads.map((each): Parameter => ids[each] ?? null).concat(parameters);
    let row: unknown[] | undefined;

    for (const given of rows) row = rowsOf(statement, shared.concat(given))[0];

    if (row) ids[name] = row[0] as number;
    else if (link === links[0]) return undefined;
    else if (isRequired) throw new Dropped();
  }

  return ids;
}

/** For PostgreSQL. A required link that returns nothing divides by zero, which undoes the whole statement. */
export async function runAsOne(all: Sql['all'], links: Links): Promise<ChainResult | undefined> {
  const [head, ...rest] = links;
  const required = rest
    .filter(({ isRequired }) => isRequired)
    .map(({ name }) => `, (select coalesce(min(id), 1 / count(*)) from ${name}) as ${name}`);
  const [row] = await all<ChainResult>(
    `with ${links.map(({ name, text }) => `${name} as (${text})`).join(', ')}
     select id as ${head.name}${required.join('')} from ${head.name}`,
    ...links.flatMap(({ parameters, rows }) => (rows ? [...parameters, JSON.stringify(rows)] : parameters)),
  );

  return row;
}
