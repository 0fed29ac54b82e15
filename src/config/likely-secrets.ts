import type { Catalog, Field } from '../definition/catalog.ts';

const SECRET_WORD =
  /passw(or)?d|(^|_)(pwd|secret|salt|token|(api|private|access)_?key)(_(hash|digest|encrypted))?$/;

/** A column's name in lower case, with `_` between its words. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[ -]/g, '_')
    .toLowerCase();
}

export function isLikelySecret({ name, type, isPrimaryKey }: Field): boolean {
  return !isPrimaryKey && (type === 'String' || type === 'Binary') && SECRET_WORD.test(wordsOf(name));
}

export function likelySecretsIn(catalog: Catalog): { collection: string; fields: string[] }[] {
  return [...catalog.collections.values()]
    .map(({ name, fields }) => ({
      collection: name,
      fields: fields.filter(isLikelySecret).map((field) => field.name),
    }))
    .filter(({ fields }) => fields.length > 0);
}
