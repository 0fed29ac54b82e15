import { counted } from '../../src/definition/counts.ts';
import type { Value } from '../../src/definition/value.ts';
import type { Change } from '../../src/definition/writes.ts';
import type { Rows, Standing } from './standing.ts';

const MAX_ROWS = 20;

/** Text is only ever appended as text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);

  return made;
}

function textOf(value: Value | undefined): string {
  if (value === undefined) return '';

  return value !== null && typeof value === 'object' ? JSON.stringify(value) : String(value ?? '(empty)');
}

function linesOf({ collection, recordId, before, after }: Change): string[][] {
  const record = `${collection} ${recordId ?? ''}${before ? '' : ' (new)'}${after ? '' : ' (deleted)'}`;
  const fields = Object.keys(after ?? before ?? {});

  return (fields.length > 0 ? fields : ['']).map((field, index) => [
    index === 0 ? record : '',
    field,
    textOf(before?.[field]),
    textOf(after?.[field]),
  ]);
}

function tableOf({ caption, count, changes }: Rows): HTMLElement {
  const shown = changes.slice(0, MAX_ROWS);
  const row = (tag: 'th' | 'td', cells: string[]): HTMLElement =>
    element('tr', ...cells.map((cell) => element(tag, cell)));

  return element(
    'table',
    element(
      'caption',
      count > shown.length ? `${caption}: ${shown.length} of ${counted(count, 'row')}` : caption,
    ),
    element('thead', row('th', ['Record', 'Field', 'Before', 'After'])),
    element('tbody', ...shown.flatMap(linesOf).map((cells) => row('td', cells))),
  );
}

export function viewOf({ title, status, lines, tables, url }: Standing, open: (url: string) => void): Node[] {
  const badge = element('span', status.charAt(0).toUpperCase() + status.slice(1));
  const link = element('a', 'Open in Countersign');

  badge.role = 'status';
  link.href = url;
  // A sandboxed frame cannot open a page by itself.
  link.addEventListener('click', (event) => {
    event.preventDefault();
    open(url);
  });

  return [
    element('header', element('h1', title), badge),
    ...lines.flatMap((line) => (line ? element('p', line) : [])),
    ...tables.filter(({ count }) => count > 0).map(tableOf),
    element('p', link),
  ];
}
