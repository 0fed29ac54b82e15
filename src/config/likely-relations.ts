import type { Catalog, Collection, Field } from '../definition/catalog.ts';
import { fieldKey } from '../definition/masks/mask.ts';
import { wordsOf } from './likely-secrets.ts';

const REFERENCE = /^(.+?)(_[iI][dD]|Id|ID)$/;

const PLURALS: [RegExp, string][] = [
  [/$/, ''],
  [/$/, 's'],
  [/$/, 'es'],
  [/y$/, 'ies'],
  [/is$/, 'es'],
  [/fe?$/, 'ves'],
  [/um$/, 'a'],
  [/person$/, 'people'],
  [/child$/, 'children'],
  [/man$/, 'men'],
];

export interface LikelyRelation {
  collection: string;
  name: string;
  to: string;
  by: string;
  /** Only the end of the column's name is the other table's, as in `billing_address_id`. */
  isGuess: boolean;
}

/** What each leading run of words leaves out: `a_b_c` gives `a_b_`, `a_` and nothing. */
function prefixesOf(words: string): string[] {
  const parts = words.split('_');

  return parts
    .map((_, count) =>
      parts
        .slice(0, count)
        .map((part) => `${part}_`)
        .join(''),
    )
    .reverse();
}

function canReferTo(field: Field, { fields }: Collection): boolean {
  const [key, ...others] = fields.filter(({ isPrimaryKey }) => isPrimaryKey);

  return key?.type === field.type && others.length === 0;
}

/** The relations that the columns' names suggest, where the database has no foreign key. */
export function likelyRelationsIn({ collections, lineage }: Catalog): LikelyRelation[] {
  const byWords = new Map([...collections.values()].map((each) => [wordsOf(each.name), each]));
  const referring = new Set(lineage?.columns.map(({ collection, field }) => fieldKey(collection, field)));

  /** A table in the owner's own namespace comes first: `shop_orders.user_id` leads to `shop_users`. */
  function tableOf(owner: Collection, singular: string): Collection | undefined {
    return prefixesOf(wordsOf(owner.name))
      .flatMap((prefix) =>
        PLURALS.flatMap(([end, plural]) => byWords.get(prefix + singular.replace(end, plural)) ?? []),
      )
      .at(0);
  }

  function relationOf(owner: Collection, field: Field): LikelyRelation[] {
    const name = REFERENCE.exec(field.name)?.[1];
    if (name === undefined || referring.has(fieldKey(owner.name, field.name))) return [];

    // Beside `NAME_type`, the column refers to any of several tables.
    const words = wordsOf(name);
    const isTaken = [...owner.fields, ...owner.relations].some((each) =>
      [words, `${words}_type`].includes(wordsOf(each.name)),
    );
    const exact = words === 'parent' ? (tableOf(owner, words) ?? owner) : tableOf(owner, words);
    const guesses = prefixesOf(words)
      .reverse()
      .flatMap((prefix) => tableOf(owner, words.slice(prefix.length)) ?? []);
    const target = exact ?? guesses[0];
    const isOwnKey = target === owner && field.isPrimaryKey;
    if (isTaken || isOwnKey || !target || !canReferTo(field, target)) return [];

    return [{ collection: owner.name, name, to: target.name, by: field.name, isGuess: !exact }];
  }

  return [...collections.values()].flatMap((owner) =>
    owner.fields.flatMap((field) => relationOf(owner, field)),
  );
}
