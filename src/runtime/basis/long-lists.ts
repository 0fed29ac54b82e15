import { isDeepStrictEqual } from 'node:util';
import { inBatches } from '../../data/query/by-key.ts';
import type { ListQuery, Records, Watched } from '../../data/records.ts';
import { leavesOf } from '../../definition/filter.ts';
import type { Change } from '../../definition/writes.ts';
import { IDENTITY, identifyingFields } from '../../machine/identity.ts';
import type { Intent } from '../../machine/intent.ts';
import { append } from '../../machine/ledger.ts';
import { isMembers, type Reading, relationOfField, rowKeyOf } from '../../machine/readings.ts';
import { areSiblings, type Entry, openersOf } from '../../machine/run.ts';
import type { Query } from '../../machine/step-data.ts';
import { listQueryOf } from '../queries.ts';
import type { StepView } from '../step-view.ts';
import type { Lists } from './compared.ts';
import { queriesIn } from './today.ts';
import { boundBy } from './way.ts';

/** Fewer rows are simply read. */
const MANY = 20;
/** A write has only those stamps taken again that cover its rows. */
const ROWS_A_STAMP = 100;

type Rows = Extract<Watched, { ids: string[] }>;
type Followed = Rows | (Query & { query: ListQuery });

interface Sorted {
  derived: Reading[];
  byRow: Map<string, Reading[]>;
  rows: Rows[];
  /** No stamp covers where a link leads, and any write may change a view's rows. */
  isStampable: boolean;
}

const sorted = new WeakMap<Reading[], Sorted>();

/** What an answer holds for, so that one row's part is found without a pass over all. */
export function sortedOf(view: StepView, answer: Entry): Sorted {
  const found = view.dataOf(answer);
  const { shown = [] } = found;
  const known = sorted.get(shown);
  if (known) return known;

  const all = boundBy(found);
  const [byRow, byCollection] = [new Map<string, Reading[]>(), new Map<string, Reading[]>()];
  for (const reading of all.filter(({ from }) => from === undefined)) {
    append(byRow, rowKeyOf(reading), reading);
    append(byCollection, reading.collection, reading);
  }

  const rows = [...byCollection.keys()].sort().flatMap((collection) => {
    const readings = byCollection.get(collection) ?? [];
    const named = new Set(readings.map(({ field }) => field));
    const { fields } = view.records.describe(collection);
    const identifying = named.has(IDENTITY) ? identifyingFields(fields) : [];
    const watched = fields
      .map(({ name }) => name)
      .filter((name) => named.has(name) || identifying.includes(name));
    const ids = [...new Set(readings.map(({ id }) => id))].sort();

    return inBatches(ids, ROWS_A_STAMP).map((part) => ({ collection, ids: part, fields: watched }));
  });
  const result = {
    derived: all.filter(({ from }) => from !== undefined),
    byRow,
    rows,
    isStampable:
      all.every(({ field }) => relationOfField(field) === undefined) &&
      [...byCollection.keys()].every((collection) => view.records.steadyFields(collection).length > 0),
  };
  sorted.set(shown, result);

  return result;
}

function isLongList(reading: Reading): boolean {
  return isMembers(reading) && Array.isArray(reading.value) && reading.value.length > MANY;
}

/**
 * Reading a whole list for each of its records would make a `for-each` cost the square of its length. So each effect
 * asks the database for a stamp of the list, and reads all of it only if that is not the one that it left.
 */
export class LongLists {
  /** Whether nobody else has touched the lists since they were last compared. `look` finds that out. */
  isUntouched = false;
  lists: Lists = new Map();
  /** What the run follows, but for long lists that the effect cannot alter. */
  readonly followed: Reading[];
  #stamps: string[] | undefined;
  readonly #answers: Entry[];
  readonly #queries: Map<number, Query>;
  readonly #changes: Change[];

  constructor(
    private readonly view: StepView,
    intent: Intent,
    answers: Entry[],
    followed: Reading[],
  ) {
    const { run } = view.open;
    this.#changes = intent.type === 'change' ? intent.changes : [];
    // A trigger may change any row, and what the run does on another branch counts like anybody's.
    const applies =
      openersOf(run, view.entry).some(({ item }) => item !== undefined) &&
      !this.#changes.some(({ triggers }) => triggers);
    const isLong = (answer: Entry): boolean =>
      answer !== view.entry &&
      !areSiblings(run, answer, view.entry) &&
      sortedOf(view, answer).isStampable &&
      sortedOf(view, answer).byRow.size > MANY;

    this.#answers = applies ? answers.filter(isLong) : [];

    const longIn = (readings: Reading[]): Map<number, Query> =>
      queriesIn(view, applies ? readings.filter(isLongList) : []);
    const spared = [...longIn(followed)].flatMap(([from, query]): Reading['from'][] =>
      intent.type === 'change' && !this.#mayAlter(query) ? [from] : [],
    );

    this.followed = followed.filter(({ from }) => !spared.includes(from));
    this.#queries = longIn([
      ...this.#answers.flatMap((each) => sortedOf(view, each).derived),
      ...this.followed,
    ]);
  }

  async look(records: Records): Promise<void> {
    const { compared } = this.view.situation.memory;
    const watched = this.#watched;
    this.#stamps = watched.length > 0 ? await records.stamps(watched) : undefined;
    this.isUntouched = compared?.key === this.#key && isDeepStrictEqual(compared.stamps, this.#stamps);
    this.lists = new Map(this.isUntouched ? compared?.lists : []);
  }

  /** Those of an answer's readings that the effect itself may change, and that are no rows. */
  partOf(answer: Entry): Reading[] | undefined {
    if (!this.#answers.includes(answer)) return undefined;

    const { derived, byRow } = sortedOf(this.view, answer);
    const written = this.#changes.map(({ collection, recordId: id = '' }) => rowKeyOf({ collection, id }));

    return [...derived, ...[...new Set(written)].flatMap((key) => byRow.get(key) ?? [])];
  }

  /** All has been found as it should be. */
  remember(): void {
    const lists = new Map([...this.lists].filter(([from]) => this.#queries.has(from)));

    if (this.#stamps) this.view.situation.memory.compared = { key: this.#key, stamps: this.#stamps, lists };
  }

  /**
   * Inside the write's transaction, once it has written. `read` looks at what it has done. No stamp is younger than
   * what it stands for, so none hides a row that somebody else has committed in between.
   */
  async afterWrite<Result>(records: Records, read: (lists: Lists) => Promise<Result>): Promise<Result> {
    for (const from of this.lists.keys()) {
      const query = this.#queries.get(from);
      if (!query || this.#mayAlter(query)) this.lists.delete(from);
    }

    const before = this.#stamps;
    const watched = this.#watched.map((each, at) =>
      this.#isLeftAlone(each) ? { ...each, known: before?.[at] } : each,
    );
    this.#stamps = before && (await records.stamps(watched, true));

    const result = await read(this.lists);
    this.remember();

    return result;
  }

  #isLeftAlone(watched: Followed): boolean {
    return 'ids' in watched
      ? !this.#changes.some(
          ({ collection, recordId = '' }) =>
            collection === watched.collection && watched.ids.includes(recordId),
        )
      : !this.#mayAlter(watched);
  }

  /** Only an update of fields that a plain list does not go by is sure to leave it as it was. */
  #mayAlter({ collection, parent, filters, sort }: Query): boolean {
    const steady = this.view.records.steadyFields(collection);
    const deciding = [...(filters ? leavesOf(filters) : []), ...(sort ? [sort] : [])].map(
      ({ field }) => field,
    );
    const isHarmless = (change: Change): boolean =>
      change.collection === collection &&
      change.before !== undefined &&
      change.after !== undefined &&
      Object.keys(change.after).every((name) => !deciding.includes(name));

    return (
      parent !== undefined ||
      deciding.some((name) => !steady.includes(name)) ||
      !this.#changes.every(isHarmless)
    );
  }

  get #key(): string {
    return `${this.#answers.map(({ stepIndex }) => stepIndex)} ${[...this.#queries.keys()]}`;
  }

  get #watched(): Followed[] {
    return [
      ...this.#answers.flatMap((answer) => sortedOf(this.view, answer).rows),
      ...[...this.#queries.values()].map((query) => ({ ...query, query: listQueryOf(query) })),
    ];
  }
}
