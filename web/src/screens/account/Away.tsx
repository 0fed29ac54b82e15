import { Button, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Input } from '../../../../src/doors/client/index.ts';
import { endOfDay } from '../../parts/filters.tsx';
import { Refusal } from '../../parts/Notice.tsx';
import { Section } from '../../parts/Page.tsx';
import { Steady } from '../../parts/Steady.tsx';
import { exactTime } from '../../parts/Time.tsx';
import { api } from '../../server/api.ts';
import { announce, useChange } from '../../server/changes.ts';
import { useTeammates } from '../../server/lookups.ts';
import { useMe } from '../../server/me.ts';
import { counted } from '../../wording/names.ts';

export function Away(): ReactNode {
  const me = useMe();
  const { data: away, error } = useQuery({ queryKey: ['away'], queryFn: () => api.getAway() });
  const colleagues = useTeammates().data?.filter(({ id, disabled }) => id !== me.id && !disabled) ?? [];
  const [lastDay, setLastDay] = useState('');
  const [delegateId, setDelegateId] = useState('');
  const change = useChange((input: Input<'setAway'>) => api.setAway(input), {
    onSuccess({ until, passed, kept }) {
      const staying =
        kept > 0 ? ` You keep ${counted(kept, 'task')} that your delegate may not work on.` : '';
      const outcome = passed > 0 ? `${counted(passed, 'task')} passed on.` : 'New tasks go to your delegate.';
      announce(until ? outcome + staying : 'New tasks come to you again.');
    },
  });
  const delegate = colleagues.find(({ id }) => id === away?.delegateId)?.email ?? 'your delegate';

  return (
    <Section title="Away">
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          change.mutate(
            away?.until
              ? { until: null }
              : { until: endOfDay(lastDay) ?? lastDay, delegateId: Number(delegateId) },
          );
        }}
      >
        <Stack>
          {away?.until ? (
            <Text size="sm" className="exact">
              Until {exactTime(away.until)}, tasks that are assigned to you go to {delegate}.
            </Text>
          ) : (
            <>
              <Text size="sm">
                Tasks that are assigned to you go to a colleague, if they may work on them anyway.
              </Text>
              <TextInput
                label="Last day away"
                type="date"
                required
                maw={340}
                value={lastDay}
                onChange={({ target }) => setLastDay(target.value)}
              />
              <NativeSelect
                label="Delegate"
                required
                maw={340}
                data={[
                  { value: '', label: 'Choose…' },
                  ...colleagues.map(({ id, email }) => ({ value: String(id), label: email })),
                ]}
                value={delegateId}
                onChange={({ target }) => setDelegateId(target.value)}
              />
            </>
          )}
          <Refusal error={error ?? change.error} />
          <Steady subject={String(Boolean(away?.until))}>
            <Button
              type="submit"
              variant="default"
              w="fit-content"
              disabled={!away}
              loading={change.isPending}
            >
              {away?.until ? "I'm back" : 'Pass my tasks on'}
            </Button>
          </Steady>
        </Stack>
      </form>
    </Section>
  );
}
