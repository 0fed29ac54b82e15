import { jsonRows, type Transaction } from '../sql.ts';
import type { Migration } from './migration.ts';

const MAX_RUNS = 2000;
const MAX_BYTES = 8_000_000;

// These are the shapes of release 0.1.0, spelled out here because the engine's own types move on.
type Fields = Record<string, unknown>;
type Ref = { collection: string; id: string };

interface OldIntent extends Fields {
  type: 'update' | 'action' | 'connector';
  record: Ref;
  values: Fields;
  expected: Fields;
}

interface OldData extends Fields {
  intent?: OldIntent;
  question?: { proposal?: OldIntent };
  readFrom?: string;
  record?: Ref;
  sources?: Ref[];
  performed?: boolean;
}

interface OldEntry {
  stepIndex: number;
  context: { awaitingInputReason?: string };
}

interface OldRun {
  id: number;
  history: string;
  data: string | null;
  inbox: string | null;
  assigneeId: number | null;
  parkedAt: number | null;
  dueAt: number | null;
}

function convertIntent({ type, record, values, expected, ...call }: OldIntent): Fields {
  if (type === 'update') {
    const before = Object.fromEntries(Object.keys(values).map((field) => [field, expected[field] ?? null]));

    return {
      type: 'change',
      writes: [{ kind: 'update', ...record, values, expected }],
      changes: [{ collection: record.collection, recordId: record.id, before, after: values }],
      result: { values },
      resultOf: record,
    };
  }

  const common = { type: 'call', record, idempotent: call.idempotent };

  return type === 'action'
    ? { ...common, name: call.action, values, result: { values: { message: '' } } }
    : {
        ...common,
        name: call.tool,
        connector: call.connector,
        values: call.arguments,
        result: { values: { text: '', result: null } },
      };
}

function convertData(old: OldData, asOf: number): Fields {
  const { intent, question, readFrom, activityId: _found, ...kept } = old;
  const update = intent?.type === 'update' ? intent : undefined;
  // A step's own record is the last that it read, after any that its question drew on.
  const read = old.sources?.findLast(({ collection }) => collection === readFrom);
  const readings = Object.entries(update?.values ?? {}).map(([field, value]) => ({
    ...update?.record,
    field,
    value,
  }));

  return {
    ...kept,
    asOf,
    resultOf: old.result ? (read ?? update?.record ?? old.record) : undefined,
    intent: intent && convertIntent(intent),
    question: question && { ...question, proposal: question.proposal && convertIntent(question.proposal) },
    wrote: old.performed ? { ordinal: asOf + 1, readings } : undefined,
  };
}

/** The runs that follow `lastId`, as many as fit in memory together, and at least one. */
async function nextRuns(transaction: Transaction, lastId: number): Promise<OldRun[]> {
  const sizes = await transaction.all<{ id: number; bytes: number }>(
    `select id, octet_length(unconverted_history)
       + coalesce((select octet_length(data) from run_data where run_id = runs.id), 0) as bytes
     from runs where id > ? order by id limit ?`,
    lastId,
    MAX_RUNS,
  );
  let untilId = lastId;
  let total = 0;

  for (const { id, bytes } of sizes) {
    if (total < MAX_BYTES) untilId = id;
    total += bytes;
  }

  return transaction.all(
    `select id, unconverted_history as history, inbox, assignee_id, parked_at, due_at,
       (select data from run_data where run_id = runs.id) as data
     from runs where id > ? and id <= ? order by id`,
    lastId,
    untilId,
  );
}

function rowsOf(run: OldRun): { steps: unknown[][]; inputs: unknown[][]; waits: unknown[][] } {
  const history: OldEntry[] = JSON.parse(run.history);
  const data: { inputs: unknown; steps: Record<number, OldData> } | null = JSON.parse(run.data ?? 'null');
  let effects = 0;

  const steps = history.map((entry) => {
    const old = data?.steps[entry.stepIndex];
    const converted = old ? JSON.stringify(convertData(old, effects)) : null;
    if (old?.performed) effects += 1;

    return [run.id, entry.stepIndex, JSON.stringify(entry), converted];
  });
  const reason = history.at(-1)?.context.awaitingInputReason ?? null;
  const wait = [run.id, history.length - 1, reason, run.inbox, run.assigneeId, run.parkedAt, run.dueAt];

  return {
    steps,
    inputs: data ? [[run.id, JSON.stringify({ inputs: data.inputs })]] : [],
    waits: run.parkedAt === null ? [] : [wait],
  };
}

async function convert(transaction: Transaction, lastId: number): Promise<number | undefined> {
  const runs = await nextRuns(transaction, lastId);
  const rows = runs.map(rowsOf);
  const insert = (key: keyof (typeof rows)[number], into: string, columns: string, onConflict = '') =>
    transaction.all(
      `insert into ${into} select ${columns} from ${jsonRows(transaction)} where true ${onConflict}`,
      JSON.stringify(rows.flatMap((each) => each[key])),
    );
  const number = (position: number): string => `cast(value ->> ${position} as bigint)`;

  await insert('steps', 'run_steps', `${number(0)}, ${number(1)}, value ->> 2, value ->> 3`);
  await insert(
    'inputs',
    'run_data',
    `${number(0)}, value ->> 1`,
    'on conflict (run_id) do update set data = excluded.data',
  );
  await insert(
    'waits',
    'waits (kind, run_id, step_index, reason, inbox, assignee_id, since, due_at)',
    `'person', ${number(0)}, ${number(1)}, value ->> 2, value ->> 3, ${number(4)}, ${number(5)}, ${number(6)}`,
  );

  return runs.at(-1)?.id;
}

/** Spreads each run's history and results over rows, and gives each parked run its wait. */
export const threadRows: Migration = {
  name: 'thread-rows',
  convert,
  statements: () => [
    'alter table runs drop column unconverted_history',
    'alter table runs drop column parked_at',
    'alter table runs drop column due_at',
  ],
};
