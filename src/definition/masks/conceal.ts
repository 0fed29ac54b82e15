import { fieldsNamed } from '../fields.ts';
import type { Value, Values } from '../value.ts';
import { concealsAny, MASK, masked, type Sight } from './mask.ts';
import { fieldsOf, type Origin, partAt } from './origin.ts';

type Text = Extract<Origin, { kind: 'text' }>;

/** Where each fixed text begins if it is taken as early as it can be, and as late. Nothing, if the text is another. */
function placesOf(text: string, around: string[]): { early: number[]; late: number[] } | undefined {
  const last = around.length - 1;
  const end = text.length - (around[last] ?? '').length;
  const early = [0];
  const late = [end];
  if (!text.startsWith(around[0] ?? '') || !text.endsWith(around[last] ?? '')) return undefined;

  for (let at = 1; at <= last; at++) {
    const from = (early[at - 1] ?? 0) + (around[at - 1] ?? '').length;
    const found = at === last ? end : text.indexOf(around[at] ?? '', from);
    if (found < from) return undefined;
    early.push(found);
  }
  for (const fixed of around.slice(1, -1).reverse())
    late.unshift(text.lastIndexOf(fixed, (late[0] ?? 0) - fixed.length));

  return { early, late: [0, ...late] };
}

/** Where a value holds the words that stand beside it, all that could be part of it is masked. */
function concealInText(text: string, { around, between }: Text, sight: Sight): string {
  const places = placesOf(text, around);
  if (!places) return MASK;

  const { early, late } = places;
  let result = '';
  let position = 0;

  for (const [at, origin] of between.entries()) {
    if (!concealsAny(sight, fieldsOf(origin))) continue;

    const start = (early[at] ?? 0) + (around[at] ?? '').length;
    const end = late[at + 1] ?? text.length;
    const isSure = early[at] === late[at] && early[at + 1] === end;

    if (start >= position)
      result +=
        text.slice(position, start) + (isSure ? conceal(text.slice(start, end), origin, sight) : MASK);
    position = end;
  }

  return result + text.slice(position);
}

/** The value with a mask on each part that comes from a field which this sight is kept from. */
export function conceal(value: Value, origin: Origin, sight: Sight): Value {
  if (origin.kind === 'list' && Array.isArray(value))
    return value.map((item) => conceal(item, origin.item, sight));
  if (origin.kind === 'parts' && Array.isArray(value))
    return value.map((item, at) => conceal(item, partAt(origin, String(at)), sight));
  if (origin.kind === 'parts' && typeof value === 'object' && value !== null) {
    const { collection } = origin;
    const names = Object.keys(value).filter((name) => !collection || !sight.hides(collection, name));

    return fieldsNamed(names, (name) =>
      conceal((value as Values)[name] ?? null, partAt(origin, name), sight),
    );
  }
  if (!concealsAny(sight, fieldsOf(origin))) return value;

  if (origin.kind === 'text' && typeof value === 'string') return concealInText(value, origin, sight);

  return origin.kind === 'field' && !sight.hides(origin.collection, origin.field)
    ? masked(value, sight.maskOf(origin.collection, origin.field))
    : MASK;
}

export function concealText(text: string, origin: Origin, sight: Sight): string {
  return String(conceal(text, origin, sight));
}

export function concealValues(values: Values, origin: Origin, sight: Sight): Values {
  return conceal(values, asParts(origin), sight) as Values;
}

function asParts(origin: Origin): Origin {
  return origin.kind === 'parts'
    ? origin
    : { kind: 'parts', parts: new Map(), rest: { kind: 'computed', from: fieldsOf(origin) } };
}
