import { Progress, Text, Textarea } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode, useState } from 'react';
import type { Input, Output } from '../../../../src/doors/client/index.ts';
import type { BulkAction } from '../../../../src/vocabulary.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { Loading } from '../../parts/Loaded.tsx';
import { RunLink } from '../../parts/links.tsx';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { api } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';
import { counted, countInDigits } from '../../wording/names.ts';

type Outcome = Output<'steerRuns'>;

const RUNS_PER_CALL = 200;
const NAMED_RUNS = 8;

export const BULK_WORDS: Record<BulkAction, { name: string; verb: string; past: string; meaning: string }> = {
  retry: {
    name: 'Retry',
    verb: 'Retry',
    past: 'retried',
    meaning: 'Each goes on from the step that failed.',
  },
  abort: {
    name: 'Abort',
    verb: 'Abort',
    past: 'aborted',
    meaning: 'They end here and cannot be resumed. What they have done stays done.',
  },
  move: {
    name: 'Move to the current version',
    verb: 'Move',
    past: 'moved',
    meaning: 'What was done stays done. Whatever the current version asks differently is asked again.',
  },
};

function SomeRuns({ ids }: { ids: number[] }): ReactNode {
  return (
    <Text size="sm">
      {ids.slice(0, NAMED_RUNS).map((id, index) => (
        <Fragment key={id}>
          {index > 0 && ', '}
          <RunLink id={id} />
        </Fragment>
      ))}
      {ids.length > NAMED_RUNS && ` and ${countInDigits(ids.length - NAMED_RUNS)} more`}
    </Text>
  );
}

function Refused({ refused }: Pick<Outcome, 'refused'>): ReactNode {
  return [...new Set(refused.map(({ reason }) => reason))].map((reason) => {
    const ids = refused.filter((each) => each.reason === reason).map(({ runId }) => runId);

    return (
      <Notice key={reason} tone="warn">
        {counted(ids.length, 'run')} left out. {reason}
        <SomeRuns ids={ids} />
      </Notice>
    );
  });
}

/** Shows the dry run, and then acts on the very runs that it showed. */
export function BulkDialog({
  action,
  filter,
  onClose,
}: Pick<Input<'steerRuns'>, 'action' | 'filter'> & { onClose(): void }): ReactNode {
  const { name, verb, past, meaning } = BULK_WORDS[action];
  const [reason, setReason] = useState('');
  const [share, setShare] = useState(0);
  const { data: planned, error } = useQuery({
    queryKey: ['dry run', action, filter],
    queryFn: () => api.steerRuns({ action, filter, dryRun: true }),
    staleTime: 'static',
    gcTime: 0,
  });
  const steer = useChange(async (all: number[]) => {
    const outcome: Outcome = { done: [], refused: [] };

    for (let start = 0; start < all.length; start += RUNS_PER_CALL) {
      const runIds = all.slice(start, start + RUNS_PER_CALL);
      const { done, refused } = await api.steerRuns({
        action,
        filter: { runIds },
        reason: reason.trim() || undefined,
      });
      outcome.done.push(...done);
      outcome.refused.push(...refused);
      setShare((start + runIds.length) / all.length);
    }

    return outcome;
  });

  if (steer.data) {
    return (
      <Dialog title={name} onClose={onClose}>
        <Notice tone={steer.data.done.length > 0 ? 'good' : 'warn'}>
          {counted(steer.data.done.length, 'run')} {past}.
        </Notice>
        <Refused refused={steer.data.refused} />
      </Dialog>
    );
  }

  const runIds = planned?.done ?? [];
  const submit = {
    label: `${verb} ${counted(runIds.length, 'run')}`,
    isDangerous: action === 'abort',
    onSubmit: () => steer.mutate(runIds),
  };

  return (
    <Dialog title={name} onClose={onClose} progress={steer} submit={runIds.length > 0 ? submit : undefined}>
      {!planned && (error ? <Refusal error={error} /> : <Loading />)}
      {planned && runIds.length === 0 && <Text size="sm">No run can be {past}.</Text>}
      {runIds.length > 0 && (
        <div>
          <Text size="sm">
            <b>
              {counted(runIds.length, 'run')} would be {past}.
            </b>{' '}
            {meaning}
          </Text>
          <SomeRuns ids={runIds} />
        </div>
      )}
      {planned && <Refused refused={planned.refused} />}
      {action === 'abort' && runIds.length > 0 && (
        <Textarea
          label="Reason"
          placeholder="Optional"
          autosize
          maxLength={2000}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
      )}
      {steer.isPending && <Progress aria-label="Progress" value={share * 100} />}
    </Dialog>
  );
}
