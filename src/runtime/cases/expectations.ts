import type { Records } from '../../data/records.ts';
import type { Ending, TestCase } from '../../definition/test-case.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { Change } from '../../definition/writes.ts';
import { currentEntry, type Entry, statusOf } from '../../machine/run.ts';
import { type OpenRun, questionOf } from '../../runs/open-run.ts';
import { OUTSIDE_CALL } from '../rehearsal.ts';
import { DOINGS, doingsOf } from './doings.ts';
import type { Failure } from './failure.ts';
import { isSame, partOf } from './same-value.ts';

type Expected = NonNullable<TestCase['expect']>;

export function endingOf({ run }: OpenRun): Ending {
  const status = statusOf(run);

  return status === 'running' ? 'waiting' : status;
}

/** The workflow's own steps, each once for each time that the run came to it. */
export function pathOf({ run: { history } }: OpenRun): string[] {
  const isOwn = ({ frame, closesSubWorkflow, item = 0, returnTo }: Entry): boolean =>
    frame === undefined && !closesSubWorkflow && item === 0 && returnTo === undefined;

  return [
    ...new Map(history.filter(isOwn).map(({ occurrence, stepName }) => [occurrence, stepName])).values(),
  ];
}

export function outputOf({ run, data }: OpenRun): Value | undefined {
  return run.state === 'finished' ? data.steps[currentEntry(run).stepIndex]?.output : undefined;
}

function whyStopped(open: OpenRun, entry: Entry): string {
  const { error, reason, waitingFor } = entry.context;
  const { options, form } = questionOf(open, entry) ?? {};
  const advice = (what: string, keys: string): string =>
    `It ${what}, and the script has no line for that, such as { step: ${entry.stepName}, ${keys} }.`;

  if (open.run.state === 'aborted') return 'It was declined, which aborts the run.';
  if (open.run.state === 'finished') return 'The run finished here.';
  if (error !== undefined) return `It failed: ${error}`;
  if (reason === OUTSIDE_CALL) return advice('makes an outside call', 'returns: {}');
  if (waitingFor)
    return waitingFor === 'event'
      ? advice('waits for an event', 'returns: {}')
      : advice('is still paused', 'after: 1d');

  return advice('asks a person', options ? `answer: ${options[0]}` : form ? 'values: {…}' : 'confirm: true');
}

/** With nothing said, a run must end: a decline that the script gave counts. */
export function checkEnding(open: OpenRun, { status, error }: Expected): Failure[] {
  const entry = currentEntry(open.run);
  const got = endingOf(open);
  const expected = status ?? (error === undefined ? undefined : 'failed');
  const step = entry.stepName;
  const isUnscriptedCall = entry.context.reason === OUTSIDE_CALL;

  if (isUnscriptedCall || (expected ? got !== expected : got !== 'finished' && got !== 'aborted')) {
    const path = expected ? ['expect', 'status'] : ['script'];

    return [{ path, step, message: whyStopped(open, entry), expected: expected ?? 'finished', got }];
  }

  return error === undefined || entry.context.error?.includes(error)
    ? []
    : [
        {
          path: ['expect', 'error'],
          step,
          message: 'The error is another.',
          expected: error,
          got: entry.context.error,
        },
      ];
}

function checkPath(open: OpenRun, expected: string[] | undefined): Failure[] {
  const got = pathOf(open);
  if (!expected || isSame(expected, got)) return [];

  const parting = [...got, undefined].findIndex((step, index) => step !== expected[index]);

  return [
    {
      path: ['expect', 'path'],
      step: got[parting - 1] ?? got[0],
      message: 'The run took another way from here.',
      expected,
      got,
    },
  ];
}

const OTHERWISE = {
  approvals: 'It needs other approvers.',
  writes: 'It writes something else.',
  calls: 'It sends something else.',
};

/** Of each list, the first item that differs. */
function checkDoings(open: OpenRun, expectations: Expected): Failure[] {
  const doings = doingsOf(open);

  return DOINGS.flatMap((key) => {
    const [expected, got] = [expectations[key], doings[key]];
    if (!expected || isSame(expected, got)) return [];

    const at = [...expected, undefined].findIndex((item, index) => !isSame(item, got[index]));

    return { path: ['expect', key], message: OTHERWISE[key], expected: expected[at], got: got[at] };
  });
}

export function changesIn({ run, data }: OpenRun): (Change & { stepName: string })[] {
  return run.history.flatMap(({ stepIndex, stepName }) => {
    const { performed, intent } = data.steps[stepIndex] ?? {};

    return performed && intent?.type === 'change'
      ? intent.changes.map((change) => ({ ...change, stepName }))
      : [];
  });
}

async function fieldsOf(
  records: Records,
  collection: string,
  id: string,
  expected: Values | null,
): Promise<Values | null> {
  const found = await records.get(collection, id, { fields: expected ? Object.keys(expected) : undefined });

  return found ? partOf(found.values, expected ?? found.values) : null;
}

async function checkRecords(
  open: OpenRun | undefined,
  records: Records,
  { records: rows = {}, created = {} }: Expected,
): Promise<Failure[]> {
  const changes = open ? changesIn(open) : [];
  const lastStep = open && currentEntry(open.run).stepName;
  const failures: Failure[] = [];

  for (const [collection, byId] of Object.entries(rows)) {
    for (const [id, expected] of Object.entries(byId)) {
      const got = await fieldsOf(records, collection, id, expected);
      const step =
        changes.findLast((change) => change.collection === collection && change.recordId === id)?.stepName ??
        lastStep;
      const message = `The record ${id} of "${collection}" is not as expected.`;
      if (!isSame(expected, got))
        failures.push({ path: ['expect', 'records', collection, id], step, message, expected, got });
    }
  }

  for (const [collection, expected] of Object.entries(created)) {
    const made = changes.filter((change) => change.collection === collection && !change.before);
    const got: Value[] = [];
    records.describe(collection);
    for (const [index, { recordId = '' }] of made.entries())
      got.push(await fieldsOf(records, collection, recordId, expected[index] ?? null));

    const message = `The new records of "${collection}" are not as expected.`;
    if (!isSame(expected, got))
      failures.push({
        path: ['expect', 'created', collection],
        step: made[0]?.stepName ?? lastStep,
        message,
        expected,
        got,
      });
  }

  return failures;
}

export async function checkResults(open: OpenRun, records: Records, expected: Expected): Promise<Failure[]> {
  const got = outputOf(open);
  const step = currentEntry(open.run).stepName;
  const isOutputWrong = expected.output !== undefined && !isSame(expected.output, got ?? null);

  return [
    ...checkPath(open, expected.path),
    ...checkDoings(open, expected),
    ...(isOutputWrong
      ? [
          {
            path: ['expect', 'output'],
            step,
            message: 'The output is another.',
            expected: expected.output,
            got,
          },
        ]
      : []),
    ...(await checkRecords(open, records, expected)),
  ];
}

/** Of a run that was refused, and so never began. */
export async function checkWithoutRun(records: Records, expected: Expected): Promise<Failure[]> {
  const unmet = (['path', 'output', ...DOINGS] as const)
    .filter((key) => expected[key] !== undefined)
    .map((key) => ({ path: ['expect', key], message: `The run was refused, so it has no "${key}".` }));

  return [...unmet, ...(await checkRecords(undefined, records, expected))];
}
