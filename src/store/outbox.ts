import { storable } from './activity-records.ts';
import { type ChainLink, jsonRows, placeholders, type Sql, type Transaction } from './sql.ts';
import type { TaskRef } from './waits.ts';

/** The key of an entry of `notify` that says where a post goes. */
export type Way = 'url' | 'slack';

/** A message for the URL or the Slack channel of an entry of `notify`. */
export interface Post {
  id: number;
  /** The entry's name: an inbox, or `team:NAME`. */
  inbox: string;
  way: Way;
  message: string;
  task?: TaskRef;
  attempts: number;
  dueAt: number;
}

/** What a change leaves to be sent. */
export interface Outgoing {
  posts: Pick<Post, 'inbox' | 'way' | 'message' | 'task'>[];
  /** Notices whose recipients are still to be found, as JSON. */
  unaddressed: string[];
}

/** Adds them to a chain, after its link `head`. */
export function outgoingLinks(
  sql: Sql,
  { posts, unaddressed }: Outgoing,
  head: string,
  now: number,
): ChainLink[] {
  const link = (name: string, into: string, cells: string, rows: (string | null)[][]): ChainLink[] =>
    rows.length === 0
      ? []
      : [
          {
            name,
            reads: [head],
            text: `insert into ${into} select cast(? as bigint), ${cells} from ${head}, ${jsonRows(sql)}`,
            parameters: [now, JSON.stringify(rows)],
          },
        ];

  return [
    ...link(
      'new_posts',
      'outbox (next_attempt_at, inbox, way, message, task)',
      'value ->> 0, value ->> 1, value ->> 2, value ->> 3',
      posts.map(({ inbox, way, message, task }) => [
        inbox,
        way,
        storable(message),
        task ? JSON.stringify(task) : null,
      ]),
    ),
    ...link(
      'new_notices',
      'unaddressed_notices (next_attempt_at, notice)',
      'value ->> 0',
      unaddressed.map((notice) => [notice]),
    ),
  ];
}

export async function insertOutgoing(sql: Transaction, outgoing: Outgoing, now: number): Promise<void> {
  const links = outgoingLinks(sql, outgoing, 'head', now);
  if (links.length > 0) await sql.chain([{ name: 'head', text: 'select 1 as id', parameters: [] }, ...links]);
}

/** What there is to do. It is one statement, since it is asked every second. */
export function listDueWork(
  sql: Sql,
  now: number,
): Promise<{ kind: Way | 'address' | 'email'; inbox: string }[]> {
  return sql.all(
    `select distinct way as kind, inbox from outbox where next_attempt_at <= ?
     union all select 'address', '' where exists (select 1 from unaddressed_notices where next_attempt_at <= ?)
     union all select 'email', '' where exists (select 1 from notice_emails where next_attempt_at <= ?)`,
    now,
    now,
    now,
  );
}

export async function listDuePosts(sql: Sql, way: Way, inboxes: string[], now: number): Promise<Post[]> {
  const rows = await sql.all<Omit<Post, 'task'> & { task: string | null }>(
    `select id, inbox, way, message, task, attempts, next_attempt_at as due_at from outbox
     where way = ? and inbox in (${placeholders(inboxes.length)}) and next_attempt_at <= ? order by id`,
    way,
    ...inboxes,
    now,
  );

  return rows.map((row) => ({ ...row, task: row.task === null ? undefined : JSON.parse(row.task) }));
}

export const hasIdIn = (sql: Sql): string =>
  `id in (select cast(value ->> 0 as bigint) from ${jsonRows(sql)})`;
export const idsOf = (rows: { id: number }[]): string => JSON.stringify(rows.map(({ id }) => [id]));

/** Books the next attempt before this one is made, so a crash only delays. */
export async function bookNextAttempt(sql: Transaction, posts: Post[], retryAt: number): Promise<void> {
  await sql.all(
    `update outbox set attempts = attempts + 1, next_attempt_at = ? where ${hasIdIn(sql)}`,
    retryAt,
    idsOf(posts),
  );
}

export async function deletePosts(sql: Transaction, posts: Post[]): Promise<void> {
  await sql.all(`delete from outbox where ${hasIdIn(sql)}`, idsOf(posts));
}

export async function deletePostsFor(sql: Transaction, way: Way, inbox: string): Promise<void> {
  await sql.all('delete from outbox where way = ? and inbox = ?', way, inbox);
}

export async function findNextTurn(sql: Sql, address: string): Promise<number> {
  const [turn] = await sql.all<{ nextAt: number }>(
    'select next_at from notice_turns where address = ?',
    address,
  );

  return turn?.nextAt ?? 0;
}

/** True for one replica, which then has the address to itself `until` then. */
export async function takeTurnIfFree(
  sql: Transaction,
  address: string,
  { now, until }: { now: number; until: number },
): Promise<boolean> {
  const rows = await sql.all(
    `insert into notice_turns (address, next_at) values (?, ?)
     on conflict (address) do update set next_at = excluded.next_at where notice_turns.next_at <= ?
     returning address`,
    address,
    until,
    now,
  );

  return rows.length > 0;
}

export async function setNextTurn(sql: Transaction, address: string, nextAt: number): Promise<void> {
  await sql.all('update notice_turns set next_at = ? where address = ?', nextAt, address);
}
