import type { Values } from '../../definition/value.ts';
import { append, deltasOf } from '../../machine/ledger.ts';
import { isShortened, type Reading, type RecordRef, readingsOf, rowKeyOf } from '../../machine/readings.ts';
import { type Entry, stands } from '../../machine/run.ts';
import type { StepData } from '../../machine/step-data.ts';
import type { OpenRun } from '../open-run.ts';

type Timed = Reading & { at: number };

function readingsAt({
  basis = [],
  holds = [],
  shown = [],
  resultOf,
  result,
  query,
  ids = [],
  intent,
}: StepData): Reading[] {
  const rows = (query && !query.figures && !resultOf ? result?.values.records : []) as Values[] | undefined;

  return [
    ...basis,
    ...shown,
    ...holds,
    ...(resultOf && !intent ? readingsOf(resultOf, result?.values ?? {}) : []),
    ...(rows ?? []).flatMap((row, at) =>
      readingsOf({ collection: query?.collection ?? '', id: ids[at] ?? '' }, row),
    ),
  ];
}

/** What a run has kept of the data that it went by. */
export class Past {
  readonly #byRow = new Map<string, Timed[]>();
  readonly #visits = new Map<string, Entry[]>();

  constructor(readonly open: OpenRun) {
    for (const entry of open.run.history.filter(({ cancelled, revised }) => !cancelled && !revised)) {
      const { stepIndex: at, frame, stepName, returnTo, closesSubWorkflow } = entry;
      const found = this.dataOf(entry);
      const { intent = found.question?.proposal, performed } = found;
      const written = intent?.type === 'change' ? deltasOf(intent.changes) : [];

      this.#note(at, [
        ...readingsAt(found),
        ...written.map((delta) => ({ ...delta, value: delta.before ?? null })),
      ]);
      if (performed) this.#note(at + 0.5, written);
      if (returnTo === undefined && !closesSubWorkflow) append(this.#visits, `${frame} ${stepName}`, entry);
    }
  }

  /** A step that was skipped has the data of the one that was done. */
  dataOf({ stepIndex }: Entry): StepData {
    const { steps } = this.open.data;

    return steps[steps[stepIndex]?.sameAs ?? stepIndex] ?? {};
  }

  visitsOf(frame: number | undefined, stepId: string): Entry[] {
    return this.#visits.get(`${frame} ${stepId}`) ?? [];
  }

  isOver(entry: Entry | undefined): entry is Entry {
    return entry !== undefined && stands(entry);
  }

  /** Each field as it was last read by then or, failing that, as it was first read afterwards. */
  rowAt(row: RecordRef, stepIndex: number): Values {
    const values = new Map<string, Reading['value']>();
    for (const { field, value, at } of this.#byRow.get(rowKeyOf(row)) ?? [])
      if (at <= stepIndex || !values.has(field)) values.set(field, value);

    return Object.fromEntries(values);
  }

  #note(at: number, readings: Reading[]): void {
    for (const reading of readings)
      if (reading.from === undefined && !isShortened(reading))
        append(this.#byRow, rowKeyOf(reading), { ...reading, at });
  }
}
