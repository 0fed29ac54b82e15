type Cell = string | number | boolean | null | string[] | Record<string, string>;

function textOf(cell: Cell): string {
  if (cell === null || typeof cell !== 'object') return String(cell ?? '').replace(/\p{Cc}/gu, ' ');

  return textOf((Array.isArray(cell) ? cell : Object.entries(cell).map((pair) => pair.join('='))).join(' '));
}

export function printList(rows: Record<string, Cell>[], { json }: { json?: boolean }): void {
  if (json) {
    console.log(JSON.stringify(rows, null, 2));

    return;
  }

  const lines = [
    Object.keys(rows[0] ?? { 'None yet.': null }),
    ...rows.map((row) => Object.values(row).map(textOf)),
  ];
  const widthOf = (column: number): number => Math.max(...lines.map((line) => line[column]?.length ?? 0));
  const widths = lines[0]?.map((_, column) => widthOf(column)) ?? [];

  for (const line of lines)
    console.log(
      line
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    );
}
