import { type TableDescription, type Trigger, type WriteKind, writeKindOf } from '../../db/description.ts';

const WRITE_STATEMENT =
  /\b(insert|replace|merge|update|delete)\s+(?:or\s+\w+\s+)?(?:(?:ignore|into|from|only)\s+)*([^\s(;]+)/gi;

/** The names of the triggers that a write to a table fires. `fields` are those of an update. */
export type TriggersOf = (table: TableDescription, kind: WriteKind, fields?: string[]) => string[];

function firing({ triggers }: TableDescription, kind: WriteKind, fields?: string[]): Trigger[] {
  const watches = ({ columns }: Trigger): boolean =>
    kind !== 'update' || !columns || !fields || columns.some((name) => fields.includes(name));

  return triggers.filter((trigger) => trigger.kinds.includes(kind) && watches(trigger));
}

/** A trigger whose own text writes to a table is taken to fire that table's triggers in turn. */
export function findTriggers(descriptions: TableDescription[]): TriggersOf {
  const withTriggers = descriptions.filter(({ triggers }) => triggers.length > 0);
  const known = new Map<Trigger, Trigger[]>();

  function firedBy(trigger: Trigger, database?: string): Trigger[] {
    const fired =
      known.get(trigger) ??
      [...trigger.source.matchAll(WRITE_STATEMENT)].flatMap(([, verb = '', path = '']) => {
        const name = path
          .replace(/["`[\]]/g, '')
          .split('.')
          .at(-1)
          ?.toLowerCase();
        const tables = withTriggers.filter(
          (table) => table.database === database && table.path.at(-1)?.toLowerCase() === name,
        );

        return tables.flatMap((table) => firing(table, writeKindOf(verb) ?? 'create'));
      });
    known.set(trigger, fired);

    return fired;
  }

  return (table, kind, fields) => {
    if (table.triggers.length === 0) return [];

    const fired = new Set(firing(table, kind, fields));
    for (const trigger of fired) for (const next of firedBy(trigger, table.database)) fired.add(next);

    return [...new Set([...fired].map(({ name }) => name))].sort();
  };
}
