import { Button, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Refusal } from '../../parts/Notice.tsx';
import { Section } from '../../parts/Page.tsx';
import { Snippet } from '../../parts/Snippet.tsx';
import { api } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';

const WHILE_LINKING_MS = 2000;

export function SlackLink(): ReactNode {
  const begin = useChange(() => api.createSlackCode());
  const unlink = useChange(() => api.unlinkSlack(), { onSuccess: () => begin.reset() });
  const { data: link } = useQuery({
    queryKey: ['slack'],
    queryFn: () => api.getSlackLink(),
    refetchInterval: ({ state }) => (begin.data && !state.data?.accountName ? WHILE_LINKING_MS : false),
  });
  if (!link?.isOn) return null;

  return (
    <Section title="Slack">
      <Stack className="card">
        {link.accountName ? (
          <>
            <Text size="sm">The Slack account @{link.accountName} answers tasks as you.</Text>
            <Button
              variant="default"
              w="fit-content"
              loading={unlink.isPending}
              onClick={() => unlink.mutate()}
            >
              Unlink Slack
            </Button>
          </>
        ) : (
          <>
            <Text size="sm">
              {begin.data
                ? 'In Slack, press Answer on any notice, and enter this code within ten minutes. Give it to nobody: whoever enters it answers as you.'
                : 'Link your Slack account to answer tasks there.'}
            </Text>
            {begin.data && <Snippet label="Code for Slack" text={begin.data.code} />}
            <Button
              variant="default"
              w="fit-content"
              loading={begin.isPending}
              onClick={() => begin.mutate()}
            >
              {begin.data ? 'Get a new code' : 'Link Slack'}
            </Button>
          </>
        )}
        <Refusal error={begin.error ?? unlink.error} />
      </Stack>
    </Section>
  );
}
