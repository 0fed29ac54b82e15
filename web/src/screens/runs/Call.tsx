import { Divider, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Fields, hasValues } from '../../parts/Values.tsx';
import type { RunStep } from '../../server/api.ts';
import { humanize } from '../../wording/names.ts';

interface Props {
  call: NonNullable<RunStep['call']>;
}

function Email({ call: { values } }: Props): ReactNode {
  return (
    <Stack component="section" aria-label="Email" className="card" p="sm" gap="xs">
      <Fields values={{ to: [values.to].flat().join(', '), subject: values.subject ?? '' }} />
      <Divider />
      <Text size="sm" className="exact">
        {String(values.text ?? '')}
      </Text>
    </Stack>
  );
}

/** Names and values appear as they are sent, since the reader approves exactly those. */
function Request({ call: { name, connector = '', values } }: Props): ReactNode {
  const parts = Object.entries({ Query: values.query, Headers: values.headers, Body: values.body }).filter(
    ([, value]) => value !== undefined,
  );

  return (
    <Stack component="section" aria-label="Request" className="card" p="sm" gap="xs">
      <Text size="sm">Request to the {humanize(connector)} connector</Text>
      <pre className="verbatim">
        <b>{name}</b> {String(values.path ?? '')}
      </pre>
      {parts.map(([label, value]) => (
        <div key={label}>
          <Text size="xs" c="dimmed">
            {label}
          </Text>
          <pre className="verbatim">{JSON.stringify(value, null, 2)}</pre>
        </div>
      ))}
    </Stack>
  );
}

/** An action or a tool may have any name, so the kind of step tells what a call is. */
export function Call({ call, taskType }: Props & { taskType: string | undefined }): ReactNode {
  if (taskType === 'email') return <Email call={call} />;
  if (taskType === 'http') return <Request call={call} />;

  return (
    <Stack className="card" p="sm" gap="xs">
      <Text size="sm">
        {call.connector ? `${humanize(call.connector)} connector` : 'Action'}: <b>{humanize(call.name)}</b>
      </Text>
      {hasValues(call.values) && <Fields values={call.values} />}
    </Stack>
  );
}
