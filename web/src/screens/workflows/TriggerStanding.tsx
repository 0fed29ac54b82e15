import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '../../parts/Notice.tsx';
import { exactTime, Time } from '../../parts/Time.tsx';
import type { Workflow } from '../../server/api.ts';
import { counted } from '../../wording/names.ts';

export type Standing = NonNullable<NonNullable<Workflow['standings']>['schedule' | 'watch']>;

function describe({ options, when: times }: Standing): string {
  const when = 'cron' in options ? times : `Every ${options.every ?? '10s'}`;

  return `${when}${options.segment ? `, on the segment "${options.segment}"` : ''}, as ${options.runAs}.`;
}

export function TriggerStanding({ standing, onEdit }: { standing: Standing; onEdit?(): void }): ReactNode {
  const { options, nextAt, lastFiredAt, owedRuns, isFailing, lastError, lastErrorAt } = standing;

  return (
    <>
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <div>
          <Text size="sm">{describe(standing)}</Text>
          <Text size="sm" c="dimmed">
            {nextAt && `Next ${'cron' in options ? 'firing' : 'look'}: ${exactTime(nextAt)}. `}
            Last firing: {lastFiredAt ? exactTime(lastFiredAt) : 'none yet'}.
            {owedRuns > 0 && ` ${counted(owedRuns, 'run')} still to start.`}
          </Text>
        </div>
        {onEdit && (
          <Button variant="default" size="xs" flex="none" onClick={onEdit}>
            Edit
          </Button>
        )}
      </Group>
      {standing.warning && <Notice tone="warn">{standing.warning}</Notice>}
      {lastErrorAt && (
        <Notice tone={isFailing ? 'bad' : 'plain'}>
          {isFailing ? 'Failing, last tried ' : 'Last error, '}
          <Time at={lastErrorAt} />: {lastError}
        </Notice>
      )}
    </>
  );
}
