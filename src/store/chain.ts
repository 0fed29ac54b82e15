import type { ChainLink, ChainResult, Parameter, Sql } from './sql.ts';

export type Links = [ChainLink, ...ChainLink[]];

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

/** For SQLite, where a statement costs no round trip and cannot write two tables. */
export function runInTurn(
  idFrom: (text: string, parameters: Parameter[]) => number | undefined,
  links: Links,
): ChainResult | undefined {
  const ids: ChainResult = {};

  for (const link of links) {
    const { name, text, parameters, reads, ownedBy, rows = [[]], isRequired } = link;
    const earlier = reads?.map((each) => `${each} (id) as (select cast(? as integer))`).join(', ');
    const statement = earlier ? `with ${earlier} ${text}` : text;
    const leading = (ownedBy ? [ownedBy] : (reads ?? [])).map((each): Parameter => ids[each] ?? null);
    let id: number | undefined;

    for (const row of rows) id = idFrom(statement, leading.concat(parameters, row));

    if (link !== links[0] && !isRequired) continue;
    if (id !== undefined) ids[name] = id;
    else if (link === links[0]) return undefined;
    else throw new DroppedRow();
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
    ...links.flatMap(({ parameters }) => parameters),
  );

  return row;
}
