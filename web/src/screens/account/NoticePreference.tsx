import { Radio, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { NoticeChoice } from '../../../../src/vocabulary.ts';
import { Refusal } from '../../parts/Notice.tsx';
import { Section } from '../../parts/Page.tsx';
import { api } from '../../server/api.ts';
import { announce, useChange } from '../../server/changes.ts';

const LABELS: Record<NoticeChoice, string> = {
  each: 'An email for each notice',
  daily: 'A daily digest, at 06:00 UTC',
  none: 'No email',
};

export function NoticePreference(): ReactNode {
  const { data, error } = useQuery({ queryKey: ['notices'], queryFn: () => api.getNoticePreference() });
  const change = useChange((choice: NoticeChoice) => api.setNoticePreference({ choice }), {
    onSuccess: () => announce('Your choice is saved.'),
  });

  return (
    <Section title="Notices">
      <Stack className="card">
        {data && (
          <Radio.Group
            label="How you hear of tasks, and of decisions on your requests"
            value={change.isPending ? change.variables : data.choice}
            onChange={(choice) => change.mutate(choice as NoticeChoice)}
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
