import { storable } from './activity-records.ts';
import { type ChainLink, jsonRows, placeholders, type Sql, type Transaction } from './sql.ts';

/** A message for the URL of an entry of `notify`. */
export interface Post {
  id: number;
  /** The entry's name: an inbox, or `team:NAME`. */
  inbox: string;
  message: string;
  attempts: number;
}

/** What a change leaves to be sent. */
export interface Outgoing {
  posts: Pick<Post, 'inbox' | 'message'>[];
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
  const link = (name: string, into: string, cells: string, rows: string[][]): ChainLink[] =>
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
      'outbox (next_attempt_at, inbox, message)',
      'value ->> 0, value ->> 1',
      posts.map(({ inbox, message }) => [inbox, storable(message)]),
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
): Promise<{ kind: 'post' | 'address' | 'email'; inbox: string }[]> {
  return sql.all(
    `select distinct 'post' as kind, inbox from outbox where next_attempt_at <= ?
     union all select 'address', '' where exists (select 1 from unaddressed_notices where next_attempt_at <= ?)
     union all select 'email', '' where exists (select 1 from notice_emails where next_attempt_at <= ?)`,
    now,
    now,
    now,
  );
}

export async function findDuePost(sql: Sql, inboxes: string[], now: number): Promise<Post | undefined> {
  const [post] = await sql.all<Post>(
    `select id, inbox, message, attempts from outbox
     where inbox in (${placeholders(inboxes.length)}) and next_attempt_at <= ? order by id limit 1`,
    ...inboxes,
    now,
  );

  return post;
}

/** Books the next attempt before this one is made, so a crash only delays. */
export async function bookNextAttempt(sql: Transaction, id: number, retryAt: number): Promise<void> {
  await sql.all('update outbox set attempts = attempts + 1, next_attempt_at = ? where id = ?', retryAt, id);
}

export async function deletePost(sql: Transaction, id: number): Promise<void> {
  await sql.all('delete from outbox where id = ?', id);
}

export async function deletePostsFor(sql: Transaction, inbox: string): Promise<void> {
  await sql.all('delete from outbox where inbox = ?', inbox);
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
