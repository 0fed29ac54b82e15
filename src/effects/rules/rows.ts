import { isDeepStrictEqual } from 'node:util';
import type { Parts } from '../../core.ts';
import { inReadableBatches } from '../../data/batches.ts';
import { READS_ALL } from '../../data/query/filter.ts';
import type { Records } from '../../data/records.ts';
import { factsOf } from '../../definition/catalog.ts';
import type { Scope } from '../../definition/expression.ts';
import { expressionsOf, type Rule, usesInRule } from '../../definition/rules.ts';
import type { Values } from '../../definition/value.ts';
import type { Change } from '../../definition/writes.ts';
import { rowKeyOf } from '../../machine/readings.ts';

/** An expression that is not valid names nothing, and counts as true. */
function fieldsNamedBy(rule: Rule): (string | undefined)[] {
  return expressionsOf(rule).flatMap(({ source }) => {
    try {
      return usesInRule(source).flatMap(([variable, field]) =>
        variable === 'before' || variable === 'after' ? [field] : [],
      );
    } catch {
      return [];
    }
  });
}

function keyOf({ collection, recordId: id = '' }: Change): string {
  return rowKeyOf({ collection, id });
}

/** A field that is taken from a new row has no value yet, so it is left out, and no rule can be evaluated on it. */
function knownOf(row: Values, written: Values): Values {
  const isOpen = (value: unknown): boolean => typeof value === 'string' && value.includes('${{');

  return Object.fromEntries(Object.entries(row).filter(([field]) => !isOpen(written[field])));
}

/** An update holds only the fields that it changes, so the others that rules name are read for it. */
export class TestedRows {
  readonly #wanted = new Map<string, { ids: Set<string>; fields: Set<string> }>();
  #found = new Map<string, Values>();

  constructor(
    private readonly parts: Parts<'database'>,
    rules: Map<Rule, Set<Change>>,
  ) {
    for (const [rule, changes] of rules) {
      const named = fieldsNamedBy(rule);

      for (const { collection, recordId, before, after } of named.length > 0 ? changes : []) {
        const { fields = [] } = parts.database.catalog().collections.get(collection) ?? {};
        if (!before || !after || recordId === undefined) continue;

        const wanted = this.#wanted.get(collection) ?? { ids: new Set(), fields: new Set() };
        this.#wanted.set(collection, wanted);
        wanted.ids.add(recordId);
        for (const { name } of fields)
          if (named.includes(name) || named.includes(undefined)) wanted.fields.add(name);
      }
    }
  }

  get isEmpty(): boolean {
    return this.#wanted.size === 0;
  }

  async read(): Promise<void> {
    if (!this.isEmpty) this.#found = await this.#readFrom(this.parts.database.as(READS_ALL));
  }

  /** Inside the write's transaction: whether the rows are as they were tested. An increment would take any value. */
  async areStillSo(records: Records, changes: Change[]): Promise<boolean> {
    const today = await this.#readFrom(records);
    const firsts = new Map(changes.toReversed().map((change) => [keyOf(change), change.before]));

    return [...today].every(([key, values]) => {
      const tested = { ...this.#found.get(key), ...firsts.get(key) };

      return Object.entries(values).every(([field, value]) => isDeepStrictEqual(tested[field], value));
    });
  }

  testedOf(change: Change): Scope['tested'] {
    const { collection, before, after } = change;
    const described = this.parts.database.catalog().collections.get(collection);
    const facts = (values?: Values) => values && (described ? factsOf(described, values) : { values });
    const whole = before && { ...this.#found.get(keyOf(change)), ...before };

    return { before: facts(whole), after: facts(after && knownOf({ ...whole, ...after }, after)) };
  }

  async #readFrom(records: Records): Promise<Map<string, Values>> {
    const found = new Map<string, Values>();

    for (const [collection, { ids, fields }] of this.#wanted) {
      for await (const rows of inReadableBatches(records, collection, [...ids].sort(), {
        fields: [...fields],
      }))
        for (const { id, values } of rows) found.set(rowKeyOf({ collection, id }), values);
    }

    return found;
  }
}
