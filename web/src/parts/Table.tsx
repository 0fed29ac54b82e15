import type { ReactNode } from 'react';

export interface Column<Row> {
  name: string;
  /** Replaces the name in the table's head. */
  head?: ReactNode;
  cell(row: Row): ReactNode;
  width?: string;
  /** Left out on a phone. */
  isMinor?: boolean;
}

interface Props<Row> {
  label: string;
  rows: Row[];
  keyOf(row: Row): string | number;
  columns: Column<Row>[];
}

export function Table<Row>({ label, rows, keyOf, columns }: Props<Row>): ReactNode {
  const classOf = ({ isMinor }: Column<Row>): string | undefined => (isMinor ? 'wide-only' : undefined);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, and the keyboard must reach that
    <div className="table-frame" tabIndex={0}>
      <table className="table" aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.name} scope="col" className={classOf(column)} style={{ width: column.width }}>
                {column.head ?? column.name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map((column) => (
                <td key={column.name} className={classOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
