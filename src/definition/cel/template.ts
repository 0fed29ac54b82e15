import { LRUCache } from 'lru-cache';
import type { Value } from '../value.ts';
import { ExpressionFailure } from './budget.ts';
import { expressionError } from './compile.ts';

export type TemplatePart = { text: string } | { expression: string };

export type Path = (string | number)[];

const OPEN = '${{';
const CLOSE = '}}';

const parsed = new LRUCache<string, TemplatePart[]>({
  max: 2000,
  maxSize: 1_000_000,
  sizeCalculation: (_, source) => source.length + 1,
});

/** The position just past the CEL string that starts at `start`. */
function pastString(source: string, start: number): number {
  const mark = source.charAt(start);
  const quote = source.startsWith(mark.repeat(3), start) ? mark.repeat(3) : mark;
  let position = start + quote.length;

  while (position < source.length && !source.startsWith(quote, position)) {
    position += source[position] === '\\' ? 2 : 1;
  }

  return position + quote.length;
}

/** Braces inside a string or a map do not close the expression. */
function closingPosition(source: string, start: number): number {
  let openMaps = 0;
  let position = start;

  while (position < source.length) {
    const character = source[position];
    if (openMaps === 0 && source.startsWith(CLOSE, position)) return position;
    if (character === '{') openMaps += 1;
    if (character === '}' && openMaps > 0) openMaps -= 1;

    position = character === '"' || character === "'" ? pastString(source, position) : position + 1;
  }

  throw expressionError(source.slice(start), new ExpressionFailure(`it is not closed with ${CLOSE}`));
}

export function parseTemplate(source: string): readonly TemplatePart[] {
  const known = parsed.get(source);
  if (known) return known;

  const parts: TemplatePart[] = [];
  let position = 0;

  for (let open = source.indexOf(OPEN); open !== -1; open = source.indexOf(OPEN, position)) {
    const close = closingPosition(source, open + OPEN.length);
    if (open > position) parts.push({ text: source.slice(position, open) });
    parts.push({ expression: source.slice(open + OPEN.length, close).trim() });
    position = close + CLOSE.length;
  }

  if (position < source.length) parts.push({ text: source.slice(position) });
  parsed.set(source, parts);

  return parts;
}

export function expressionsIn(source: string): string[] {
  return parseTemplate(source).flatMap((part) => ('expression' in part ? [part.expression] : []));
}

/** Every string in a value, with where it is. */
export function stringsIn(value: Value | undefined, path: Path = []): { source: string; path: Path }[] {
  if (typeof value === 'string') return [{ source: value, path }];
  if (value === null || typeof value !== 'object') return [];

  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);

  return entries.flatMap(([key, item]) => stringsIn(item, [...path, key]));
}

/** Those that hold an expression. */
export function templatesIn(value: Value | undefined, path: Path = []): { source: string; path: Path }[] {
  return stringsIn(value, path).filter(({ source }) => source.includes(OPEN));
}

/** Whether the text is one `${{ }}` and nothing else, and so keeps its value's type. One that is not closed counts. */
export function isOneExpression(source: string): boolean {
  if (!source.startsWith(OPEN)) return false;

  try {
    return parseTemplate(source).length === 1;
  } catch {
    return true;
  }
}
