import { type Catalog, type Collection, type Field, isCoveredBy } from '../definition/catalog.ts';
import { withDerived } from '../definition/masks/lineage.ts';
import { type FieldRef, fieldKey } from '../definition/masks/mask.ts';
import type { FieldType, Value, Values } from '../definition/value.ts';

const KEY =
  '(api|private|access|secret|signing|encryption|master|auth|license|session|ssh|hmac|otp|totp|mfa|webhook)_?key';
const CODE = '(backup|recovery|otp|auth|authorization|verification|confirmation|reset|security)_?code';
const SECRET = `pwd|pass|passphrase|secret|salt|token|jwt|credential|otp|(t?otp|mfa)_seed|pin|cv[vc]|dsn|connection_string|${KEY}|${CODE}`;

const SECRET_FIELD = new RegExp(
  `passw(or)?d|^(encrypted|crypted|hashed)_|_(encrypted|ciphertext|digest)$|(^|_)(${SECRET})s?(_(hash|value|base|data|json|pem|enc))?$`,
);
const SECRET_TABLE = new RegExp(
  `(^|_)(secret|credential|token|tokenstore|jwk|password|password_(reset|history|historie)|access_grant|${KEY}|${CODE})s?$`,
);
/** Of Supabase and its extensions. */
const SECRET_SCHEMA = /^(auth|vault|pgsodium)\./;

/** Ordinary names that hold secrets in such a table: settings, sessions, and copies of other tables' rows. */
const SECRET_IN_TABLE: [table: RegExp, field: RegExp][] = [
  [/(^|_)(settings?|configs?|configurations?|(env|environment|ci)_var(iable)?s?)$/, /(^|_)(value|val|data)$/],
  [/(^|_)sessions?$/, /^(session_?(id|data)|sid|sess|data|payload)$/],
  [/(^|_)(versions|audits)$/, /^(object|object_changes|audited_changes)$/],
  [/(^|_)jobs$/, /^(handler|arguments|serialized_params|payload)$/],
  [/(^|_)keys$/, /^(key|value)$/],
];

/** Password hashes, private keys, signed tokens, providers' keys, and addresses that hold a password or are one. */
const SECRET_TEXT = [
  /^\$(2[abxy]|argon2\w*|scrypt|[156])\$|^pbkdf2[_:]/,
  /-----BEGIN [A-Z ]*PRIVATE KEY/,
  /\beyJ[\w-]{8,}\.[\w-]{8,}\./,
  /\b([sr]k_(live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abpr]-|shpat_)[\w-]{8}|\b(sk-|AIza)[\w-]{24}|\bAKIA[A-Z\d]{16}\b/,
  /:\/\/[^\s/:@]*:[^\s/@]+@|hooks\.slack\.com\/services\//,
];
/** Enough to tell, and quick to search. */
const MAX_TEXT = 4096;

const MAY_HOLD_TEXT: FieldType[] = ['String', 'Binary', 'Json', 'Array', 'Uuid'];

export interface Secrets {
  /** Entries for `hiddenCollections`. */
  collections: string[];
  /** Of the other collections. */
  fields: FieldRef[];
}

/** A column's name in lower case, with `_` between its words. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[ .-]/g, '_')
    .toLowerCase();
}

export function mayHoldSecret({ type }: Field): boolean {
  return MAY_HOLD_TEXT.includes(type);
}

function hasSecretName(collection: string, field: string): boolean {
  const [table, words] = [wordsOf(collection), wordsOf(field)];

  return (
    (SECRET_FIELD.test(words) && !words.endsWith('_id')) ||
    SECRET_IN_TABLE.some(([tables, fields]) => tables.test(table) && fields.test(words))
  );
}

function looksSecret(value: Value | undefined): boolean {
  if (typeof value === 'string') {
    const text = value.slice(0, MAX_TEXT);
    // JSON or YAML in a text column.
    const keys = [...text.matchAll(/(?:^:?|")(\w{1,60})"?: *["\w]/gm)].map(([, key = '']) => wordsOf(key));

    return SECRET_TEXT.some((pattern) => pattern.test(text)) || keys.some((key) => SECRET_FIELD.test(key));
  }
  if (typeof value !== 'object' || value === null) return false;

  return Object.entries(value).some(([key, item]) => SECRET_FIELD.test(wordsOf(key)) || looksSecret(item));
}

function secretFieldsOf({ name, fields }: Collection, rows: Values[] = []): Field[] {
  return fields
    .filter(mayHoldSecret)
    .filter((field) => hasSecretName(name, field.name) || rows.some((row) => looksSecret(row[field.name])));
}

/** By their names, and by what `samples` hold. A table whose ids are secrets cannot be offered at all. */
export function likelySecretsIn(catalog: Catalog, samples = new Map<string, Values[]>()): Secrets {
  const collections = new Set<string>();
  const fields: FieldRef[] = [];

  for (const collection of catalog.collections.values()) {
    const { name } = collection;
    const schema = SECRET_SCHEMA.exec(name)?.[0];
    const found = secretFieldsOf(collection, samples.get(name));

    if (schema) collections.add(`${schema}*`);
    else if (SECRET_TABLE.test(wordsOf(name)) || found.some(({ isPrimaryKey }) => isPrimaryKey))
      collections.add(name);
    else fields.push(...found.map((field) => ({ collection: name, field: field.name })));
  }

  return { collections: [...collections], fields };
}

/** What is left to offer once they are hidden. */
export function withoutSecrets(catalog: Catalog, secrets: Secrets): Catalog {
  const hidden = withDerived(
    secrets.fields.map((field) => ({ ...field, mask: {} })),
    catalog.lineage?.columns,
  );
  const offered = [...catalog.collections.values()]
    .filter(({ name }) => !secrets.collections.some((entry) => isCoveredBy(entry, name)))
    .map((each) => ({
      ...each,
      fields: each.fields.filter(({ name }) => !hidden.has(fieldKey(each.name, name))),
    }));

  return { ...catalog, collections: new Map(offered.map((each) => [each.name, each])) };
}
