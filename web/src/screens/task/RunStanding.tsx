import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '../../parts/Notice.tsx';
import { ValueText } from '../../parts/Values.tsx';
import type { Run } from '../../server/api.ts';
import { STATUSES } from '../runs/run-facts.tsx';
import { FailedStep } from './FailedStep.tsx';
import { TaskForm } from './TaskForm.tsx';

/** What the run needs from a person now, or else how it stands. */
export function RunStanding({ run }: { run: Run }): ReactNode {
  const { status, message, output } = run.summary;

  if (status === 'failed') return <FailedStep run={run} />;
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
