import type { Core } from '../../core.ts';
import { titleOf } from '../../definition/graph.ts';
import { concealsAny } from '../../definition/masks/mask.ts';
import type { Ending } from '../../definition/test-case.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { CallIntent } from '../../machine/intent.ts';
import type { Question } from '../../machine/question.ts';
import { type Entry, stepOf } from '../../machine/run.ts';
import { maskedRun } from '../../runs/masked-run.ts';
import { type OpenRun, questionOf } from '../../runs/open-run.ts';
import { type RunSight, runSightOf } from '../../runs/run-sight.ts';
import { type Preview, previewOf } from '../preview.ts';
import { OUTSIDE_CALL } from '../rehearsal.ts';
import { endingOf, outputOf, pathOf } from './expectations.ts';
import { failureInWords } from './failure-in-words.ts';
import { beginWalk, inSandbox, type Scenario } from './sandbox.ts';
import { asCaller } from './stagehand.ts';
import { timesOf, type Walk, waitingIn, walk } from './walk.ts';

/** What one waiting step needs from whoever tries the workflow. */
interface Need extends Partial<Pick<Question, 'prompt' | 'options' | 'form' | 'suggested'>> {
  stepName: string;
  stepIndex: number;
  type: string;
  title: string;
  kind: 'question' | 'call' | 'event' | 'time';
  call?: CallIntent;
  /** Until its pause ends, or it falls due. */
  secondsLeft?: number;
}

export interface TryOut {
  status: Ending;
  path: string[];
  output?: Value;
  figures: { stepIndex: number; title: string; values: Values }[];
  needs: Need[];
  /** Why the script does not fit the workflow, if it does not. */
  misfit?: string;
}

function needOf({ rehearsal, clock }: Walk, open: OpenRun, seeing: RunSight, entry: Entry): Need {
  const step = stepOf(open.plan, open.run, entry);
  const { waitingFor, reason } = entry.context;
  const { title = titleOf(step), proposal, prompt, options, form, suggested } = questionOf(open, entry) ?? {};
  const { until, dueAt } = timesOf(rehearsal, entry);
  const isCall = reason === OUTSIDE_CALL;
  const isTimeMasked = waitingFor === 'time' && concealsAny(seeing.sight, seeing.flowAt(entry)?.drawn ?? []);
  const next = isCall || isTimeMasked ? undefined : (until ?? dueAt);
  const pause = waitingFor === 'event' ? 'event' : 'time';

  return {
    prompt,
    options,
    form,
    suggested,
    stepName: step.id,
    stepIndex: entry.stepIndex,
    type: step.type,
    title,
    kind: waitingFor ? pause : isCall ? 'call' : 'question',
    call: proposal?.type === 'call' ? proposal : undefined,
    secondsLeft: next && Math.ceil((next - clock.now()) / 1000),
  };
}

function figuresIn({ plan, run, data }: OpenRun): TryOut['figures'] {
  return run.history.flatMap((entry) => {
    const { stepIndex } = entry;
    const step = stepOf(plan, run, entry);
    const values = data.steps[stepIndex]?.result?.values;

    return step.type === 'query' && step.aggregate && values
      ? { stepIndex, title: titleOf(step), values }
      : [];
  });
}

/** Replays a script from the start, so that nothing is held open while a person thinks. */
export function tryOut(core: Core, scenario: Scenario): Promise<Preview & { walk: TryOut }> {
  return inSandbox(core, core.now(), asCaller(core, { ...scenario, channel: 'web' }), async (sandbox) => {
    const walking = await beginWalk(sandbox, scenario);
    await walk(walking);

    const { rehearsal, script } = walking;
    const open = maskedRun(core.settings, scenario, rehearsal.open);
    const seeing = runSightOf(core.settings, scenario, rehearsal.open);
    const [misfit] = [...script.failures, ...script.unused()];

    return {
      ...(await previewOf(rehearsal, scenario)),
      walk: {
        status: endingOf(open),
        path: pathOf(open),
        output: outputOf(open),
        figures: figuresIn(open),
        needs: waitingIn(rehearsal).map((entry) => needOf(walking, open, seeing, entry)),
        misfit: misfit && failureInWords(misfit, open.plan.workflow, seeing.isAffected),
      },
    };
  });
}
