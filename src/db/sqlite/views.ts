import { type ColumnType, integerOf, type TableDescription } from '../description.ts';
import { failedWith, type Row } from '../driver.ts';
import { sqliteColumnType } from './column-type.ts';
import { formOfTimes, isTime, sampleOf } from './forms.ts';

export type Scan = (text: string, values?: unknown[]) => Promise<Row[]>;

function typeOfValues(values: unknown[]): ColumnType | undefined {
  if (values.length === 0) return undefined;
  if (values.every((value) => typeof value === 'bigint')) return integerOf(64);
  if (values.every((value) => typeof value === 'string')) return sqliteColumnType('TEXT');

  const isNumber = (value: unknown): boolean => typeof value === 'bigint' || typeof value === 'number';

  return values.every(isNumber) ? sqliteColumnType('REAL') : undefined;
}

/** A computed column declares no type, so its first values give it one. */
export async function readViewColumns(scan: Scan, view: TableDescription): Promise<void> {
  try {
    const rows = await scan('select name, type from pragma_table_info(?)', [view.name]);
    view.columns = rows.map(([name, declared]) => ({
      name: String(name),
      ...sqliteColumnType(String(declared)),
      isNullable: true,
      hasDefault: false,
      isGenerated: false,
    }));

    const untyped = view.columns.filter((column) => column.kind === 'other' || isTime(column));
    const samples = await sampleOf(scan, view.name, untyped);
    for (const [index, column] of untyped.entries()) {
      const values = samples[index] ?? [];
      if (!isTime(column)) Object.assign(column, typeOfValues(values));
      else if (values.length > 0) column.form = formOfTimes(values);
    }
  } catch (error) {
    if (!failedWith(error, 'schema-changed', 'timeout')) throw error;
    view.leftOutBecause =
      error.kind === 'timeout' ? 'its first rows take too long to read' : 'its query fails';
  }
}
