import type { Foreseen } from '../../data/change-set.ts';
import { keyFieldsOf } from '../../definition/catalog.ts';
import type { Use } from '../../definition/cel/compile.ts';
import { compile, pathOf } from '../../definition/cel/compile.ts';
import { fromFacts, fromValue } from '../../definition/cel/operand.ts';
import { expressionsIn } from '../../definition/cel/template.ts';
import { countInDigits } from '../../definition/counts.ts';
import { type Item, itemsOf, render, type Scope, textOf, usesOf } from '../../definition/expression.ts';
import type { Filter } from '../../definition/filter.ts';
import { aimOf, type WriteTemplate } from '../../definition/kinds/change.ts';
import { splitLinks } from '../../definition/links.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { Selection } from '../../definition/writes.ts';
import { MAX_WRITES, type Write } from '../../definition/writes.ts';
import { select } from '../../effects/selections.ts';
import { CountersignError } from '../../errors.ts';
import type { ChangeIntent } from '../../machine/intent.ts';
import type { Reading } from '../../machine/readings.ts';
import { hasValue, keyOf } from '../../machine/readings.ts';
import type { StepContext } from '../step-context.ts';
import { namedBy } from '../step-results.ts';
import { withFileContents } from './file-contents.ts';
import { rounderOf } from './rounding.ts';

/** One row's write, with what it was computed from. */
interface Rendered {
  write: Write;
  template: WriteTemplate;
  scope: Scope;
  /** By their keys, the values that it took from earlier steps. */
  earlier: Map<string, Value>;
}

/** Evaluates a step's writes, and finds out what they would do to today's rows. */
export async function resolveWrites(
  context: StepContext,
  templates: WriteTemplate[],
): Promise<Foreseen & Pick<ChangeIntent, 'selections'>> {
  let rows: Rendered[] = [];
  let selections: Selection[] | undefined;

  for (const template of templates) {
    const at = rows.length;
    const filters = template.where && ((await context.render(template.where as Value)) as Filter);
    const more = await (filters
      ? renderMatches(context, template, filters, at)
      : renderRows(context, template, at));

    rows = rows.concat(more);
    if (filters)
      selections = [
        ...(selections ?? []),
        { collection: aimOf(template).collection, filters, at, count: more.length },
      ];
  }

  for (const { write } of rows)
    if (write.kind !== 'delete')
      write.values = await withFileContents(context, write.collection, write.values);

  const round = rounderOf(context);
  const rendered = rows.map(({ write }) => write);
  const foresee = (writes: Write[]) => context.records.foresee(writes.map((write) => rounded(write, round)));
  const foreseen = await foresee(rendered);
  const current: Write[] = [];
  for (const [index, row] of rows.entries())
    current.push(await withTodaysValues(context, row, foreseen.writes[index]));

  const isAsRendered = current.every((write, index) => write === rendered[index]);

  return { ...(isAsRendered ? foreseen : await foresee(current)), selections };
}

function rounded(write: Write, round: (collection: string, values: Values) => Values): Write {
  if (write.kind === 'delete') return write;

  const values = round(write.collection, write.values);

  return write.kind === 'create'
    ? { ...write, values }
    : { ...write, values, increments: round(write.collection, write.increments ?? {}) };
}

function itemUsesOf({ id, set, increment }: WriteTemplate): Use[] {
  return usesOf({ id, set, increment } as Value).filter(([variable]) => variable === 'item');
}

/** Where `each` takes a query's rows as they are, the write rests only on what it takes from `item`. */
function takenFromItems(template: WriteTemplate): Use[] | undefined {
  const [list] = typeof template.each === 'string' ? expressionsIn(template.each) : [];

  return list !== undefined && pathOf(compile(list).tree) ? itemUsesOf(template) : undefined;
}

/** Each row is written only while it holds what the write has taken from it as `item`. */
async function renderMatches(
  context: StepContext,
  template: WriteTemplate,
  filters: Filter,
  before: number,
): Promise<Rendered[]> {
  const { records } = context;
  const { collection } = aimOf(template);
  const { set = {}, increment = {} } = template;
  const ids = await select(records, collection, filters, before);
  const { scope } = await context.scopeOf([set, increment]);
  const rendered = (write: Write): Rendered => ({ write, template, scope, earlier: new Map() });
  const isTaken = namedBy(itemUsesOf(template), 'item');

  if (!isTaken()) {
    const write = renderWrite({ ...template, id: '' }, scope);

    return ids.map((id) => rendered({ ...write, id } as Write));
  }

  const fields = records
    .describe(collection)
    .fields.map(({ name }) => name)
    .filter((name) => isTaken(name));
  const found = new Map(
    (await records.getMany(collection, ids, { fields })).map(({ id, values }) => [id, values]),
  );

  return ids.flatMap((id) => {
    const expected = found.get(id);
    const item = expected && fromFacts(context.facts(expected, collection));

    return item
      ? rendered({ ...renderWrite({ ...template, id: '' }, { ...scope, item }), id, expected } as Write)
      : [];
  });
}

async function renderRows(
  context: StepContext,
  template: WriteTemplate,
  before: number,
): Promise<Rendered[]> {
  const { each, ...rest } = template;
  const listing = await context.scopeOf(each ?? null, { itemUses: takenFromItems(template) });
  const items = each === undefined ? [undefined] : itemsOf(each, listing.scope);
  if (before + items.length > MAX_WRITES)
    throw new CountersignError('too_large', `A change can write at most ${countInDigits(MAX_WRITES)} rows.`);

  const { scope: shared, drawn } = await context.scopeOf(rest as Value);
  const readings = [...listing.drawn.earlier, ...drawn.earlier];
  const earlier = new Map(readings.map((reading) => [keyOf(reading), reading.value]));

  return items.map((item) => {
    const scope = { ...shared, item };

    return { write: renderWrite(template, scope), template, scope, earlier };
  });
}

function renderWrite(template: WriteTemplate, scope: Scope): Write {
  const { kind, collection } = aimOf(template);
  const content = splitLinks(template.set ?? {}, scope);
  if (kind === 'create') return { kind, collection, ...content, as: template.as };

  const id = render(template.id ?? null, scope);
  if (typeof id !== 'string' && typeof id !== 'number') {
    throw new CountersignError(
      'unprocessable',
      `The id of a record of "${collection}" to ${kind} is empty, or is neither text nor a number.`,
    );
  }
  if (kind === 'delete') return { kind, collection, id: String(id) };

  const increments = render(template.increment ?? {}, scope) as Values;

  return { kind, collection, id: String(id), ...content, increments };
}

/** A field that is set from an earlier reading of itself is computed from today's value. */
async function withTodaysValues(context: StepContext, row: Rendered, foreseen?: Write): Promise<Write> {
  const { write, template, scope, earlier } = row;
  if (write.kind !== 'update' || foreseen?.kind !== 'update' || earlier.size === 0) return write;

  const { collection, id, expected = {} } = foreseen;
  const outdated = Object.keys(write.values)
    .map((field) => ({ collection, id, field, value: expected[field] ?? null }))
    .filter((today) => earlier.has(keyOf(today)) && !hasValue(today, earlier.get(keyOf(today)) ?? null));
  if (outdated.length === 0) return write;

  const values = { ...write.values };

  for (const today of outdated) {
    const source = template.set?.[today.field] ?? null;
    const { scope: fresh } = await context.scopeOf(source, { today: [today] });
    values[today.field] = render(source, { ...fresh, item: itemAsOf(context, scope, today) });
    context.restOnNewer(today);
  }

  // Should the row change once more before it is looked at again, the write is stale.
  return { ...write, values, expected };
}

function itemAsOf(context: StepContext, scope: Scope, today: Reading): Item | undefined {
  const { item } = scope;
  const { fields } = context.records.describe(today.collection);
  const keys = keyFieldsOf({ fields });
  if (!(item instanceof Map) || !keys.every((name) => item.has(name))) return item;

  const id = keys.map((name) => textOf(`item[${JSON.stringify(name)}]`, scope)).join('|');
  const type = fields.find(({ name }) => name === today.field)?.type;

  return id === today.id ? new Map(item).set(today.field, fromValue(today.value, type)) : item;
}
