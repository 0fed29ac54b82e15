import type { Core } from '../../core.ts';
import type { Path } from '../../definition/cel/template.ts';
import { parseDate } from '../../definition/date.ts';
import type { SavedCase, TestCase } from '../../definition/test-case.ts';
import { toSafeError } from '../../errors.ts';
import type { Plan } from '../../machine/run.ts';
import type { OpenRun } from '../../runs/open-run.ts';
import type { User } from '../../store/users.ts';
import { checkEnding, checkResults, checkWithoutRun, endingOf } from './expectations.ts';
import type { Failure } from './failure.ts';
import { give } from './given.ts';
import { withoutLaterRows } from './kept-lists.ts';
import { beginWalk, inSandbox, type Sandbox } from './sandbox.ts';
import { Script } from './script.ts';
import type { Stagehand } from './stagehand.ts';
import { walk } from './walk.ts';

export interface CaseResult {
  failures: Failure[];
  /** Why its rows, inputs or script do not fit the workflow, whatever it expects. */
  misfit?: Failure;
  /** The run where it stopped, if it began. */
  open?: OpenRun;
}

type Case = Omit<TestCase, 'workflow' | 'as'> & Pick<SavedCase, 'lists'>;

function failureAt(path: Path, error: unknown): Failure {
  const { retryable, message } = toSafeError(error);
  if (retryable) throw error;

  return { path, message };
}

async function judgeRefusal(
  { rows }: Sandbox,
  { path, message }: Failure,
  { expect = {}, script = [] }: Case,
): Promise<Failure[]> {
  if (expect.status !== 'refused' || !message.includes(expect.error ?? ''))
    return [{ path, message: `The run was refused: ${message}` }];

  const results = await checkWithoutRun(rows, expect).catch((error: unknown) => [
    failureAt(['expect'], error),
  ]);

  return [...results, ...new Script(script).unused()];
}

async function perform(bare: Sandbox, plan: Plan, user: User, testCase: Case): Promise<CaseResult> {
  const { expect = {} } = testCase;
  const sandbox = await give(bare.rows, testCase.given)
    .then(() => withoutLaterRows(bare, testCase.lists))
    .catch((error: unknown) => failureAt(['given'], error));
  if ('message' in sandbox) return { failures: [sandbox], misfit: sandbox };

  const walking = await beginWalk(sandbox, { ...testCase, plan, user }).catch((error: unknown) =>
    failureAt(['record'], error),
  );
  if ('message' in walking)
    return { failures: await judgeRefusal(sandbox, walking, testCase), misfit: walking };

  await walk(walking);
  const { open } = walking.rehearsal;
  const { script } = walking;
  const [misfit] = [...script.failures, ...checkEnding(open, { status: endingOf(open) }), ...script.unused()];
  // What goes wrong first explains the rest.
  const [cause] = [...script.failures, ...checkEnding(open, expect)];
  if (cause) return { open, misfit, failures: [cause] };

  const results = await checkResults(open, sandbox.rows, expect).catch((error: unknown) => [
    failureAt(['expect'], error),
  ]);

  return { open, misfit, failures: [...results, ...script.unused()] };
}

export function runCase(
  core: Core,
  plan: Plan,
  user: User,
  testCase: Case,
  stagehand: Stagehand,
): Promise<CaseResult> {
  const startsAt = parseDate(testCase.now ?? '')?.getTime() ?? core.now();

  return inSandbox(core, startsAt, stagehand, (sandbox) => perform(sandbox, plan, user, testCase));
}
