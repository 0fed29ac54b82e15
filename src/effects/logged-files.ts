import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { decrypt, encrypt } from '../access/encryption.ts';
import type { Parts } from '../core.ts';
import { mapFields } from '../definition/fields.ts';
import { type FileDigest, isFileDigest } from '../definition/file.ts';
import type { Value, Values } from '../definition/value.ts';
import type { Change } from '../definition/writes.ts';
import { CountersignError } from '../errors.ts';
import { nameOfFiles, saveDeletedValues } from '../store/deleted-values.ts';
import type { Announcing } from './effect.ts';
import { findKept, type Keeper, keyOf, nameOf } from './undo-notes.ts';

/** A binary value up to this size is an id or a hash. A longer one is a file. */
const MAX_LOGGED_BYTES = 64;

/** By its SHA-256, each file in base64. */
type Files = Record<string, string>;

function mayBeFile(value: Value | undefined): value is string {
  return typeof value === 'string' && Buffer.byteLength(value, 'base64') > MAX_LOGGED_BYTES;
}

/** Nothing for text, which SQLite lets into a binary column. */
function digestOf(value: string): FileDigest | undefined {
  const bytes = Buffer.from(value, 'base64');

  return bytes.toString('base64') === value
    ? { size: bytes.length, sha256: hash('sha256', bytes) }
    : undefined;
}

/** Whether two values are the same, where either may be the log's digest of the other. */
export function isSameAsLogged(one: Value, other: Value): boolean {
  const standsFor = (digest: Value, value: Value): boolean =>
    isFileDigest(digest) && mayBeFile(value) && digestOf(value)?.sha256 === digest.sha256;

  return isDeepStrictEqual(one, other) || standsFor(one, other) || standsFor(other, one);
}

/** Without its files, and with those that it replaces or deletes added to `replaced`. */
function rowWithDigests({ database }: Parts<'database'>, change: Change, replaced: Files): Change {
  const { collection, before, after } = change;
  if (![before, after].some((values) => values && Object.values(values).some(mayBeFile))) return change;

  const { binary = [] } = database.layoutOf(collection) ?? {};
  const digested = (values: Values): Values =>
    mapFields(values, (value, field) => {
      if (!binary.includes(field) || !mayBeFile(value)) return value;

      const digest = digestOf(value);
      if (digest && values === before && value !== after?.[field]) replaced[digest.sha256] = value;

      return digest ?? value;
    });

  return {
    ...change,
    ...(before && { before: digested(before) }),
    ...(after && { after: digested(after) }),
  };
}

/**
 * An entry as the log holds it: with each file's size and SHA-256, since the log outlasts the file. `keep` stores
 * those that an undo would put back.
 */
export function withoutFiles<Entry extends { changes?: Change[] }>(
  parts: Keeper & Parts<'database'>,
  entry: Entry,
  effectKey: string,
): { logged: Entry; keep?: Announcing } {
  const replaced: Files = {};
  const changes = entry.changes?.map((change) => rowWithDigests(parts, change, replaced));
  if (!changes) return { logged: entry };
  if (Object.keys(replaced).length === 0) return { logged: { ...entry, changes } };

  const keptAs = nameOf(effectKey);
  const name = nameOfFiles(keptAs);

  return {
    logged: { ...entry, changes: changes.map((change, at) => (at === 0 ? { ...change, keptAs } : change)) },
    keep: (transaction) =>
      saveDeletedValues(transaction, name, encrypt(keyOf(parts, name), replaced), parts.now()),
  };
}

function filesGone({ settings }: Parts<'settings'>): CountersignError {
  return new CountersignError(
    'unprocessable',
    `This cannot be undone: a file that it replaced or deleted is no longer kept. Those are kept for ${settings.retention.undoDays} days.`,
  );
}

/** An entry's rows, with the files back in them that they replaced or deleted. */
export async function withReplacedFiles(
  parts: Keeper & Parts<'database'>,
  changes: Change[],
  keptAs: string,
): Promise<Change[]> {
  const name = nameOfFiles(keptAs);
  const sealed = keptAs ? await findKept(parts, name) : undefined;
  const files = sealed && decrypt<Files>(keyOf(parts, name), sealed);

  return changes.map((change) => {
    const { collection, before, after } = change;
    if (!before || !Object.values(before).some(isFileDigest)) return change;

    const { binary = [] } = parts.database.layoutOf(collection) ?? {};
    const restored = mapFields(before, (value, field) => {
      if (!binary.includes(field) || !isFileDigest(value) || isDeepStrictEqual(value, after?.[field]))
        return value;

      const file = files?.[value.sha256];
      if (file === undefined) throw filesGone(parts);

      return file;
    });

    return { ...change, before: restored };
  });
}
