import { Button, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Value } from '../../../../src/definition/value.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { Snippet } from '../../parts/Snippet.tsx';
import { api, type Workflow } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';

const SAMPLES: Record<string, Value> = { string: 'text', number: 1, boolean: true, date: '2026-03-31' };

function sampleBody({ inputs = {} }: Workflow): string {
  const samples = Object.entries(inputs).map(([name, field]) => [
    name,
    field.enum?.[0] ?? SAMPLES[field.type],
  ]);

  return JSON.stringify(
    { record_id: '42', ...(samples.length > 0 && { inputs: Object.fromEntries(samples) }) },
    null,
    2,
  );
}

export function WebhookDetails({ workflow, url }: { workflow: Workflow; url: string }): ReactNode {
  const [isAsking, { open, close }] = useDisclosure();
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
      <Snippet label="sample body" text={sampleBody(workflow)} />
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
