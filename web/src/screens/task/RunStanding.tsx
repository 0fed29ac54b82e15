import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '../../parts/Notice.tsx';
import { Steady } from '../../parts/Steady.tsx';
import { ValueText } from '../../parts/Values.tsx';
import type { Run } from '../../server/api.ts';
import { isPaused } from '../runs/cursors.ts';
import { STATUSES } from '../runs/run-facts.tsx';
import { Branches } from './Branches.tsx';
import { FailedStep } from './FailedStep.tsx';
import { Pause } from './Pause.tsx';
import { TaskForm } from './TaskForm.tsx';

function Standing({ run }: { run: Run }): ReactNode {
  const { status, message, output } = run.summary;
  const step = run.steps[run.stepIndex];

  if (step && isPaused(run)) return <Pause step={step} />;
  if (status === 'failed' && step?.context.error !== undefined)
    return <FailedStep key={run.stepIndex} run={run} />;
  if (run.task)
    return <TaskForm key={`${run.id} ${run.task.stepIndex} ${run.task.kind}`} run={run} task={run.task} />;

  return (
    <Stack gap="xs" role="status">
      <Notice tone={STATUSES[status].tone}>{[message, run.whyNotAnswer].join(' ')}</Notice>
      {output !== undefined && (
        <div className="card">
          <ValueText value={output} />
        </div>
      )}
    </Stack>
  );
}

/** What the run needs from a person now, or else how it stands. */
export function RunStanding({ run }: { run: Run }): ReactNode {
  const mayDecide = run.whyNotAnswer === undefined ? undefined : run.summary.mayDecide;

  return (
    <Stack gap="sm">
      <Branches run={run} />
      <Steady
        subject={`${run.stepIndex} ${run.task?.kind} ${run.steps[run.stepIndex]?.context.retries} ${run.runState}`}
      >
        <Standing run={run} />
      </Steady>
      {mayDecide && (
        <Text size="sm" c="dimmed">
          {mayDecide.length > 0 ? `Can decide: ${mayDecide.join(', ')}` : 'Nobody can decide this just now.'}
        </Text>
      )}
    </Stack>
  );
}
