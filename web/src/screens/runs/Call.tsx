import { Divider, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { isFile } from '../../../../src/definition/file.ts';
import { Fields, hasValues } from '../../parts/Values.tsx';
import type { RunStep } from '../../server/api.ts';
import { humanize } from '../../wording/names.ts';

interface Props {
  call: NonNullable<RunStep['call']>;
}

function Email({ call: { values, html } }: Props): ReactNode {
  const { to, subject = '', text = '', attachments } = values;

  return (
    <Stack component="section" aria-label="Email" className="card" p="sm" gap="xs">
      <Fields values={{ to: [to].flat().join(', '), subject, ...(attachments ? { attachments } : {}) }} />
      <Divider />
      {html === undefined ? (
        <Text size="sm" className="exact">
          {String(text)}
        </Text>
      ) : (
        // The server makes it from the author's Markdown, and escapes every value.
        <div className="email-body" dangerouslySetInnerHTML={{ __html: html }} />
      )}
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
          <pre className="verbatim">
            {JSON.stringify(value, (_, part) => (isFile(part) ? `The file ${part.name}` : part), 2)}
          </pre>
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
