import { addDecimals, plainDecimal } from '../../db/decimal.ts';
import type { Column } from '../../db/description.ts';
import { fieldsNamed, mapFields, setField } from '../../definition/fields.ts';
import type { Value, Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import type { Change, LinkPart, Links } from '../change-set.ts';
import { quoted } from '../choices.ts';
import { keyOf } from '../query/by-key.ts';
import type { FoundRecord } from '../records.ts';
import type { Table } from '../schema/table.ts';
import { formatId } from '../values/ids.ts';
import { encode, round } from '../values/stored.ts';
import { columnFor } from '../viewer.ts';
import type { Creation } from './check.ts';
import type { LocatedWrite } from './locate.ts';

/** What all of a set's writes to one row should come to. */
export interface Forecast {
  table: Table;
  /** The first of them, or the deletion. */
  write: LocatedWrite;
  /** The written fields. A link stands as readable text. */
  after: Values;
  linked: Set<string>;
}

export function pick(values: Values, names: Iterable<string>): Values {
  return fieldsNamed(names, (name) => values[name] ?? null);
}

export function forecast(writes: LocatedWrite[]): Forecast[] {
  const forecasts = new Map<Creation | FoundRecord, Forecast>();

  for (const write of writes) {
    const { table } = write;
    const subject = write.kind === 'create' ? write : write.row;
    const entry = forecasts.get(subject) ?? { table, write, after: {}, linked: new Set<string>() };
    forecasts.set(subject, entry);

    if (write.kind === 'delete') {
      entry.write = write;
      continue;
    }

    entry.after = { ...entry.after, ...write.values, ...describeLinks(write.links) };
    for (const name of Object.keys(write.values)) entry.linked.delete(name);
    for (const name of Object.keys(write.links)) entry.linked.add(name);
    if (write.kind === 'create') continue;

    for (const [name, amount] of Object.entries(write.increments)) {
      const current = (Object.hasOwn(entry.after, name) ? entry.after : write.row.values)[name] ?? 0;
      const total = entry.linked.has(name)
        ? `${current} + ${amount}`
        : sum(columnFor(table, name), current, amount);
      setField(entry.after, name, total);
    }
  }

  return [...forecasts.values()];
}

function sum(column: Column, current: Value, amount: Value): Value {
  const [one, other] = [plainDecimal(current), plainDecimal(amount)];
  if (one === undefined || other === undefined) {
    throw new CountersignError(
      'invalid_input',
      `The field ${quoted(column.name)} holds no number to add to.`,
    );
  }

  const total = column.kind === 'float' ? Number(one) + Number(other) : addDecimals(one, other);

  return encode(column, round(column, total));
}

function describeLinks(links: Links): Values {
  const describe = (part: LinkPart): string =>
    typeof part === 'string' ? part : `(the new ${part.created}'s ${part.field})`;

  return mapFields(links, (parts) => parts.map(describe).join(''));
}

export function expectedChange({ table, write, after }: Forecast): Change {
  const collection = table.name;

  if (write.kind === 'create') {
    const key = keyOf(table, write.values);
    const { causedBy, isLink } = write.restores ?? {};

    return {
      collection,
      ...(key.length > 0 && !key.includes(null) && { recordId: formatId(table.key, key) }),
      after,
      ...(causedBy && { causedBy }),
      ...(isLink && { isLink }),
    };
  }

  const { id: recordId, values } = write.row;

  return write.kind === 'delete'
    ? { collection, recordId, before: pick(values, table.columns.keys()) }
    : { collection, recordId, before: pick(values, Object.keys(after)), after };
}
