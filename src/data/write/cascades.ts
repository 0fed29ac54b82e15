import { isDeepStrictEqual } from 'node:util';
import type { Values } from '../../definition/value.ts';
import type { Dependent } from '../schema/dependents.ts';
import type { Table } from '../schema/table.ts';
import type { Viewer } from '../viewer.ts';
import { fieldsOf } from './check.ts';
import { dependentsOf, mayCascade } from './consequences.ts';
import { type Forecast, pick } from './forecast.ts';
import type { LocatedWrite, RowWrite } from './locate.ts';
import { type ReachedRow, ReachedRows, type RowAlong } from './reached-rows.ts';
import { defaultsOf, type Reading, referringRows } from './referring-rows.ts';

export interface Cascaded {
  along: RowAlong[];
  rowWrites: number;
  mayMissRows: boolean;
}

/** Rows of one table that have just been deleted, or given other values in the `fields` of each. */
interface Wave {
  table: Table;
  isDeletion: boolean;
  rows: Map<ReachedRow, string[]>;
}

/** Plays a set's writes in their order, as the database will, to find the rows that its foreign keys take along. */
export async function followCascades(
  viewer: Viewer,
  writes: LocatedWrite[],
  forecasts: Forecast[],
  reading: Reading,
): Promise<Cascaded> {
  if (!writes.some((write) => mayCascade(viewer, write)))
    return { along: [], rowWrites: writes.length, mayMissRows: false };

  const outcomes = new Map(
    forecasts.map(({ write, after }) => [write.kind === 'create' ? write : write.row, after]),
  );
  const rowWrites = writes.filter((write) => write.kind !== 'create');
  const play = new Play(viewer, reading, writes.length - rowWrites.length);
  let wave: Wave | undefined;

  for (const write of rowWrites) {
    const { table } = write;
    const isDeletion = write.kind === 'delete';

    if (wave?.table !== table || wave.isDeletion !== isDeletion) {
      if (wave) await play.spread(wave);
      wave = { table, isDeletion, rows: new Map() };
    }
    play.write(wave, write, outcomes.get(write.row) ?? {});
  }
  if (wave) await play.spread(wave);

  return { along: play.rows.along(), rowWrites: play.rowWrites, mayMissRows: play.mayMissRows };
}

class Play {
  readonly rows: ReachedRows;
  rowWrites: number;
  mayMissRows = false;

  constructor(
    private readonly viewer: Viewer,
    private readonly reading: Reading,
    creations: number,
  ) {
    this.rows = new ReachedRows(reading.allowance, creations);
    this.rowWrites = creations;
  }

  /** One of the set's own writes. `outcome` is what all of them make of the row. */
  write(wave: Wave, write: RowWrite, outcome: Values): void {
    const row = this.rows.written(write.table, write.row.values);
    row.values = { ...write.row.values, ...row.values };
    row.own = write.kind;
    if (row.isDeleted) return;

    const values =
      write.kind === 'update' ? { ...pick(outcome, fieldsOf(write)), ...write.values } : undefined;
    for (const name of this.#hit(wave, row, values)) row.moved.add(name);
    for (const name of Object.keys(values ?? {})) delete row.altered[name];
  }

  async spread(first: Wave): Promise<void> {
    const waves = [first];

    for (const wave of waves) {
      const fields = wave.isDeletion ? undefined : [...new Set([...wave.rows.values()].flat())];

      for (const dependent of dependentsOf(this.viewer, wave.table, fields)) {
        const next = await this.#follow(wave, dependent);
        if (next.rows.size > 0) waves.push(next);
      }
    }
  }

  async #follow(wave: Wave, dependent: Dependent): Promise<Wave> {
    const { table, columns, targetColumns, isLink } = dependent;
    const action = wave.isDeletion ? dependent.onDelete : dependent.onUpdate;
    const next: Wave = { table, isDeletion: wave.isDeletion && action === 'cascade', rows: new Map() };
    const parents = [...wave.rows]
      .filter(([, fields]) => wave.isDeletion || fields.some((name) => targetColumns.includes(name)))
      .map(([row]) => row);
    const search = { table: wave.table, parents, dependent, isDeleted: next.isDeletion };
    const found = await referringRows(this.viewer, search, this.reading);
    const defaults =
      action === 'set-default' && found.length > 0 ? await defaultsOf(this.viewer, dependent) : {};
    const reset = pick(defaults, (wave.isDeletion && dependent.setOnDelete) || columns);
    const copies = new Map<string, number>();
    this.mayMissRows ||= Boolean(table.description.hidesRows);

    for (const { parent, values } of found) {
      const row = this.rows.found(table, values, copies);
      if (row.isDeleted || columns.some((name) => row.moved.has(name))) continue;

      const given = action === 'cascade' ? followedValues(dependent, parent) : reset;
      const changed = this.#hit(next, row, next.isDeletion ? undefined : given);
      Object.assign(row, { cause: parent, isLink, altered: { ...row.altered, ...pick(given, changed) } });
      if (action !== 'cascade') for (const name of changed) row.moved.add(name);
    }

    return next;
  }

  /** Deletes a row, or gives it `values`, and returns the fields that this changes. */
  #hit(wave: Wave, row: ReachedRow, values?: Values): string[] {
    const current = { ...row.values, ...row.written };
    const changed = Object.keys(values ?? {}).filter(
      (name) => !isDeepStrictEqual(values?.[name], current[name]),
    );

    this.rowWrites += 1;
    row.isDeleted = values === undefined;
    row.written = { ...row.written, ...values };
    if (row.isDeleted || changed.length > 0) wave.rows.set(row, [...(wave.rows.get(row) ?? []), ...changed]);

    return changed;
  }
}

/** The parent's new values, under the names of the columns that refer to them. */
function followedValues({ columns, targetColumns }: Dependent, { written }: ReachedRow): Values {
  return Object.fromEntries(
    columns.flatMap((name, index) => {
      const target = targetColumns[index] ?? '';

      return Object.hasOwn(written, target) ? [[name, written[target] ?? null]] : [];
    }),
  );
}
