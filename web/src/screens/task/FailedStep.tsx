import { Button, Group, Stack, Text, Textarea, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Notice } from '../../parts/Notice.tsx';
import { api, type Run } from '../../server/api.ts';
import { announce, announceFailure, useChange } from '../../server/changes.ts';
import { counted } from '../../wording/names.ts';
import { AbortButton } from '../runs/AbortButton.tsx';
import { Effect } from '../runs/Effects.tsx';
import { currentStepOf } from '../runs/run-facts.tsx';

export function FailedStep({ run }: { run: Run }): ReactNode {
  const { id, stepIndex, isOutcomeUnknown, whyNotSteer } = run;
  const step = run.steps[stepIndex];
  const aim = { id, stepIndex, retries: step?.context.retries ?? 0 };
  const [comment, setComment] = useState('');
  const retry = useChange(() => api.retryRun(aim), {
    onSuccess: () => announce('The step is being tried again.'),
    onError: announceFailure,
  });
  const markDone = useChange(() => api.markRunDone({ ...aim, comment: comment.trim() || undefined }), {
    onError: announceFailure,
  });

  return (
    <Stack component="section" aria-label="Task" className="card task" p="lg">
      <Title order={2} fz="lg" fw={600}>
        {isOutcomeUnknown ? 'Outcome unknown' : 'This step failed'}: {currentStepOf(run)}
      </Title>
      <Notice tone={isOutcomeUnknown ? 'warn' : 'bad'}>{step?.context.error}</Notice>
      {aim.retries > 0 && (
        <Text size="sm">It has been tried again {counted(aim.retries, 'time')}, with this result.</Text>
      )}
      {run.whyStranded && <Notice>{run.whyStranded}</Notice>}
      {isOutcomeUnknown && (
        <Text size="sm">
          This step was cut off, so it may or may not have happened. Look where it would have taken effect. If
          it happened, mark it done and the run goes on. If it did not, retry. Retrying something that did
          happen does it twice.
        </Text>
      )}
      {step && <Effect {...step} />}
      {isOutcomeUnknown && !whyNotSteer && (
        <Textarea
          label="What you found"
          placeholder="Optional"
          autosize
          maxLength={2000}
          value={comment}
          onChange={({ target }) => setComment(target.value)}
        />
      )}
      {whyNotSteer ? (
        <Notice>{whyNotSteer}</Notice>
      ) : (
        <Group gap="xs">
          {isOutcomeUnknown && (
            <Button variant="default" loading={markDone.isPending} onClick={() => markDone.mutate()}>
              Mark done
            </Button>
          )}
          <Button
            variant={isOutcomeUnknown ? 'default' : 'filled'}
            loading={retry.isPending}
            onClick={() => retry.mutate()}
          >
            Retry
          </Button>
          <AbortButton run={run} />
        </Group>
      )}
    </Stack>
  );
}
