import type { Column } from '../../db/description.ts';
import type { Row } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import type { Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import { maskerOf } from '../masks.ts';
import type { FoundRecord } from '../records.ts';
import { isToOne, type Link } from '../schema/table.ts';
import { decodeRow } from '../values/decode.ts';
import { followPath, type Viewer } from '../viewer.ts';
import { type Projection, projectWhole, toRecord } from './by-key.ts';
import { columnName, type Source } from './clauses.ts';
import { relatedRows } from './filter.ts';
import { type Selected, selectListOf } from './size.ts';

/** A column of the record itself, or of the one record in scope that a link leads to. */
export function valueAt(
  viewer: Viewer,
  source: Source,
  { link, column }: { link?: Link; column: Column },
  express: (column: Column, name: Sql) => Sql,
): Sql {
  if (!link) return express(column, columnName(source, column));

  if (!isToOne(link)) {
    const problem = `The relation ${quoted(link.name)} leads to many records, so it cannot be selected or sorted on.`;
    throw new CountersignError('invalid_input', `${problem} List it with listRelated.`);
  }

  const { target, clause } = relatedRows(viewer, source, link);

  return sql`(select ${express(column, columnName(target, column))} ${clause})`;
}

/** A related record's fields are nested under the relation's name, which is null where there is none. */
export function project(viewer: Viewer, source: Source, fields: string[] = []): Projection {
  const { table } = source;
  const mask = maskerOf(viewer, table);

  if (fields.length === 0) {
    const whole = projectWhole(viewer.driver.dialect, table);

    return {
      list: whole.list,
      read(row) {
        const record = whole.read(row);
        mask(record.values);

        return record;
      },
    };
  }

  const paths = [...new Set(fields)].map((field) => followPath(viewer, table, field));
  const columnsAt = (link?: Link): Column[] =>
    paths.filter((path) => path.link === link).map((path) => path.column);

  const own = columnsAt(undefined);
  const links = [...new Set(paths.flatMap((path) => path.link ?? []))];
  const related = links.map((link) => ({
    link,
    columns: columnsAt(link),
    mask: maskerOf(viewer, link.target.table),
  }));

  const selected = [
    ...[...table.key, ...own].map((column) => ({ column })),
    ...related.flatMap(({ link, columns }) =>
      [...link.target.table.key.slice(0, 1), ...columns].map((column) => ({ link, column })),
    ),
  ];

  function read(row: Row): FoundRecord {
    const cells = [...row];
    const take = (columns: Column[]): Values => decodeRow(columns, cells.splice(0, columns.length));
    const { id } = toRecord(table, take(table.key));
    const values = mask(take(own));

    const nested = related.map(({ link, columns, mask: maskRelated }): [string, Values | null] => {
      const exists = cells.shift() !== null;
      const relatedValues = maskRelated(take(columns));

      return [link.name, exists ? relatedValues : null];
    });

    return { id, values: { ...values, ...Object.fromEntries(nested) } };
  }

  const values = selected.map(
    (path): Selected => ({ column: path.column, at: (express) => valueAt(viewer, source, path, express) }),
  );

  return { list: selectListOf(viewer.driver.dialect, values), read };
}
