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
};

type Form = Record<string, FormField>;

/** The first that the user can read. */
async function sampleId(collectionName: string, segment?: string): Promise<Value> {
  const found = await api.list({ collectionName, segment, pagination: { size: 1 } }).catch(() => undefined);

  return found?.recordIds[0] ?? 'RECORD_ID';
}

async function sampleOf(field: FormField): Promise<Value | undefined> {
  if (field.of) return [await sampleValues(field.of)];
  if (field.collection && !field.enum) return sampleId(field.collection);

  return field.default ?? field.enum?.[0] ?? field.min ?? field.max ?? SAMPLES[field.type];
}

async function sampleValues(form: Form): Promise<Values> {
  const samples = Object.entries(form).map(async ([name, field]) => [name, await sampleOf(field)]);

  return Object.fromEntries(await Promise.all(samples));
}

/** With records on which the workflow can start. */
function useSampleBody({ collectionName, segments, inputs = {} }: Workflow): string | undefined {
  const { data } = useQuery({
    queryKey: ['sample-body', collectionName, segments, inputs],
    queryFn: async () => ({
      record_id: collectionName === '' ? undefined : await sampleId(collectionName, segments?.[0]),
      inputs: Object.keys(inputs).length > 0 ? await sampleValues(inputs) : undefined,
    }),
    staleTime: 'static',
  });

  return data && JSON.stringify(data, null, 2);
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
      {sampleBody && <Snippet label="sample body" text={sampleBody} />}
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
