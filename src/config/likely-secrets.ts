import type { Catalog, Field } from '../definition/catalog.ts';

const SECRET_WORD =
  /passw(or)?d|(^|_)(pwd|secret|salt|token|(api|private|access)_?key)(_(hash|digest|encrypted))?$/;

export function isLikelySecret({ name, type, isPrimaryKey }: Field): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[ -]/g, '_')
    .toLowerCase();

  return !isPrimaryKey && (type === 'String' || type === 'Binary') && SECRET_WORD.test(words);
}

export function likelySecretsIn(catalog: Catalog): { collection: string; fields: string[] }[] {
  return [...catalog.collections.values()]
    .map(({ name, fields }) => ({
      collection: name,
      fields: fields.filter(isLikelySecret).map((field) => field.name),
    }))
    .filter(({ fields }) => fields.length > 0);
}
