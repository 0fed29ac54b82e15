import { Radio, Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { NoticeChoice } from '../../../../src/vocabulary.ts';
import { Refusal } from '../../parts/Notice.tsx';
import { Section } from '../../parts/Page.tsx';
import { api } from '../../server/api.ts';
import { announce } from '../../server/changes.ts';

const LABELS: Record<NoticeChoice, string> = {
  each: 'An email for each notice',
  daily: 'A daily digest, at 06:00 UTC',
  none: 'No email',
};

export function NoticePreference(): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ['notices'],
    queryFn: () => api.getNoticePreference(),
  });
  // Arrow keys pass through several choices at once. Each is sent in its turn, so the last one holds.
  const change = useMutation({
    scope: { id: 'notices' },
    mutationFn: (choice: NoticeChoice) => api.setNoticePreference({ choice }),
    onSettled: () => refetch(),
  });

  return (
    <Section title="Notices">
      <Stack className="card">
        {data && (
          <Radio.Group
            label="How you hear of tasks, and of decisions on your requests"
            value={change.isPending ? change.variables : data.choice}
            onChange={(choice) =>
              change.mutate(choice as NoticeChoice, { onSuccess: () => announce('Your choice is saved.') })
            }
          >
            <Stack gap="xs" mt="xs">
              {Object.entries(LABELS).map(([choice, label]) => (
                <Radio key={choice} value={choice} label={label} />
              ))}
            </Stack>
          </Radio.Group>
        )}
        {data?.isEmailOn === false && (
          <Text size="sm" c="dimmed">
            Your team's tasks are not sent by email yet. An admin can switch that on in the settings.
          </Text>
        )}
        <Refusal error={error ?? change.error} />
      </Stack>
    </Section>
  );
}
