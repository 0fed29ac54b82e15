import { Button, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Value, Values } from '../../../../src/definition/value.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import type { FormField } from '../../parts/FormFields.tsx';
import { Snippet } from '../../parts/Snippet.tsx';
import { api, type Workflow } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';

const SAMPLES: Record<string, Value> = {
  string: 'text',
  number: 1,
  boolean: true,
  date: '2026-03-31',
  record: 'RECORD_ID',
};

function sampleValues(form: Record<string, FormField>): Values {
  const samples = Object.entries(form).map(([name, { type, enum: choices, of }]) => [
    name,
    of ? [sampleValues(of)] : (choices?.[0] ?? SAMPLES[type]),
  ]);

  return Object.fromEntries(samples);
}

/** With a record on which the workflow can start, if the user can read one. */
function useSampleBody({ collectionName, segments, inputs = {} }: Workflow): string {
  const input = { collectionName, segment: segments?.[0], pagination: { size: 1 } };
  const { data } = useQuery({
    queryKey: ['sample-record', input],
    queryFn: () => api.list(input),
    enabled: collectionName !== '',
    staleTime: 'static',
  });

  return JSON.stringify(
    {
      record_id: collectionName === '' ? undefined : (data?.recordIds[0] ?? SAMPLES.record),
      inputs: Object.keys(inputs).length > 0 ? sampleValues(inputs) : undefined,
    },
    null,
    2,
  );
}

export function WebhookDetails({ workflow, url }: { workflow: Workflow; url: string }): ReactNode {
  const [isAsking, { open, close }] = useDisclosure();
  const sampleBody = useSampleBody(workflow);
  const replace = useChange(() => api.replaceWebhookUrl({ id: workflow.id }), { onSuccess: close });

  return (
    <Stack gap="xs">
      <Snippet label="webhook URL" text={url} />
      <Text size="sm" c="dimmed">
        POST a body like this one, with a{' '}
        <Link to="/account" className="link">
          webhook token
        </Link>{' '}
        as the bearer token.
      </Text>
      <Snippet label="sample body" text={sampleBody} />
      <Button variant="default" w="fit-content" onClick={open}>
        Generate new URL
      </Button>
      {isAsking && (
        <Dialog
          title="Generate a new URL?"
          onClose={close}
          progress={replace}
          submit={{ label: 'Replace the URL', isDangerous: true, onSubmit: replace.mutate }}
        >
          <Text size="sm">
            The current URL stops working at once. Every system that calls it needs the new one.
          </Text>
        </Dialog>
      )}
    </Stack>
  );
}
