import { namesColumn, tokenize } from '../check-constraints.ts';
import { actionOf, type ForeignKey, type TableDescription, writeKindOf } from '../description.ts';
import type { Row } from '../driver.ts';

export const TRIGGERS = `select tbl_name, name, sql from sqlite_schema where type = 'trigger' order by name`;

export function addTrigger(table: TableDescription | undefined, [name, definition]: Row): void {
  const source = String(definition);
  const tokens = tokenize(source);
  const event = tokens.findIndex((token) => writeKindOf(token));
  const kind = writeKindOf(tokens[event] ?? '');
  if (!table || !kind) return;

  // `UPDATE OF a, b ON table` names its columns between the event and the table.
  const rest = tokens.slice(event + 1);
  const named = rest.slice(
    1,
    Math.max(
      rest.findIndex((token) => token.toLowerCase() === 'on'),
      0,
    ),
  );
  const columns = table.columns.filter((column) => named.some((token) => namesColumn(token, column)));

  table.triggers.push({
    name: String(name),
    kinds: [kind],
    columns: named.length > 0 ? columns.map((column) => column.name) : undefined,
    source,
  });
}

export function addCascade(
  holder: TableDescription,
  target: TableDescription,
  { columns, targetColumns }: ForeignKey,
  [deleteRule, updateRule, defaults]: Row,
): void {
  const [onDelete, onUpdate] = [actionOf(deleteRule), actionOf(updateRule)];
  if ((!onDelete && !onUpdate) || targetColumns.length < columns.length) return;

  target.cascades.push({
    holder: holder.name,
    columns,
    targetColumns,
    onDelete,
    onUpdate,
    defaults: JSON.parse(String(defaults)),
  });
}
