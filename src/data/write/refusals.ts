import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import type { Table } from '../schema/table.ts';
import type { Viewer } from '../viewer.ts';

export function skippedWrite(
  verb: 'create' | 'update' | 'delete',
  table: Table,
  id?: string,
): CountersignError {
  const record = `${id === undefined ? 'a record' : `the record ${quoted(id)}`} of ${quoted(table.name)}`;

  return new CountersignError(
    'constraint_violation',
    `The database did not ${verb} ${record}: a trigger, a rule or a row policy skipped it. Nothing was written.`,
  );
}

/** A written row is no longer there for its writer to see. */
export function lostRow({ grants }: Viewer, table: Table, id?: string): CountersignError {
  if (!grants.scope(table.name)) {
    const problem = `The database would not keep this record of ${quoted(table.name)} under the id that it was given.`;

    return new CountersignError('constraint_violation', problem);
  }

  const record = id === undefined ? 'the record' : `the record ${quoted(id)}`;

  return new CountersignError(
    'forbidden',
    `These values would put ${record} outside your role's scope on ${quoted(table.name)}.`,
  );
}
