import type { Values } from '../../definition/value.ts';
import { aimOf, WRITE_KINDS, type WriteTemplate } from '../../definition/write-template.ts';
import type { Links } from '../../definition/writes.ts';
import { CountersignError } from '../../errors.ts';
import type { OpenWrite } from './selected-writes.ts';

export type DraftedWrite = Omit<WriteTemplate, 'each' | 'id'> & { id?: string };

const LINK = /^\$\{\{\s*created\.(\w+)\.(\w+)\s*\}\}$/;

const KEYS = {
  create: { allowed: ['set', 'as'], example: '{ create: COLLECTION, set: {…} }' },
  update: {
    allowed: ['id', 'where', 'set', 'increment'],
    example: '{ update: COLLECTION, id or where, set: {…} }',
  },
  delete: { allowed: ['id', 'where'], example: '{ delete: COLLECTION, id or where }' },
};

function problemOf(draft: DraftedWrite): string | undefined {
  if (WRITE_KINDS.filter((kind) => draft[kind] !== undefined).length !== 1)
    return 'give exactly one of create, update and delete, with the name of the collection';

  const { kind } = aimOf(draft);
  const { allowed, example } = KEYS[kind];
  const idle = Object.keys(draft).find((key) => key !== kind && !allowed.includes(key));
  if (idle) return `${kind} takes no ${idle}. Write ${example}`;
  if (kind !== 'create' && (draft.id === undefined) === (draft.where === undefined))
    return `${kind} needs an id, or else where. Write ${example}`;

  return kind === 'update' && Object.keys({ ...draft.set, ...draft.increment }).length === 0
    ? `it changes no field. Write ${example}`
    : undefined;
}

/** Every value is plain, but for one that names a field of a row which the proposal creates. */
function contentOf(set: Values): { values: Values; links: Links } {
  const entries = Object.entries(set).map(([name, value]) => ({
    name,
    value,
    link: typeof value === 'string' ? LINK.exec(value) : null,
  }));

  return {
    values: Object.fromEntries(entries.flatMap(({ name, value, link }) => (link ? [] : [[name, value]]))),
    links: Object.fromEntries(
      entries.flatMap(({ name, link }) =>
        link ? [[name, [{ created: String(link[1]), field: String(link[2]) }]]] : [],
      ),
    ),
  };
}

export function writesOf(drafts: DraftedWrite[]): OpenWrite[] {
  return drafts.map((draft, index) => {
    const problem = problemOf(draft);
    if (problem) throw new CountersignError('invalid_input', `writes.${index}: ${problem}.`);

    const { kind, collection } = aimOf(draft);
    const { id = '', set = {}, increment: increments, as, where } = draft;
    if (kind === 'delete') return { kind, collection, id, where };

    return kind === 'create'
      ? { kind, collection, ...contentOf(set), as }
      : { kind, collection, id, ...contentOf(set), increments, where };
  });
}
