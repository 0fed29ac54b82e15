import { Group, NativeSelect, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import type { Output } from '../../../../src/doors/client/index.ts';
import type { TriggerType, UnattendedType } from '../../../../src/vocabulary.ts';
import { Loaded } from '../../parts/Loaded.tsx';
import { Section } from '../../parts/Page.tsx';
import { api, type Workflow } from '../../server/api.ts';
import { useMay } from '../../server/me.ts';
import { humanize } from '../../wording/names.ts';
import { SettingRow } from './SettingRow.tsx';
import { useSavedTriggers } from './saved-triggers.ts';
import { TriggerOptionsDialog } from './TriggerOptionsDialog.tsx';
import { TriggerStanding } from './TriggerStanding.tsx';
import { WebhookDetails } from './WebhookDetails.tsx';

const NEEDS_LEVEL = 'Needs the level process owner, developer or admin.';
const NEEDS_RUNTIME = 'Start a runtime first: none has reported in.';
const NEEDS_INBOX = 'Choose a fallback inbox first.';

function Triggers({
  workflow,
  inboxes,
  hasRuntime,
}: { workflow: Workflow } & Output<'getTriggerPrerequisites'>): ReactNode {
  const mayManage = useMay('manage-workflows');
  const { triggers, save, isSaving } = useSavedTriggers(workflow);
  const inbox = inboxes.find((name) => name === triggers.fallbackInbox);
  const missing = [...(hasRuntime ? [] : [NEEDS_RUNTIME]), ...(inbox ? [] : [NEEDS_INBOX])];

  const [edited, setEdited] = useState<UnattendedType>();

  function row(key: TriggerType) {
    // A trigger that is on can always be switched off.
    const unmet = key === 'manual' || triggers[key] ? [] : missing;

    return {
      isOn: Boolean(triggers[key]),
      locks: mayManage ? unmet : [NEEDS_LEVEL],
      onChange: (isOn: boolean) => save({ [key]: isOn }),
    };
  }

  function unattendedRow(type: UnattendedType) {
    const switching = row(type);
    const standing = workflow.standings?.[type];
    const edit = (): void => setEdited(type);

    return {
      ...switching,
      onChange: standing ? switching.onChange : edit,
      children: standing && (
        <TriggerStanding standing={standing} onEdit={switching.locks.length > 0 ? undefined : edit} />
      ),
    };
  }

  return (
    <Section
      title="Triggers"
      aside={
        <Text size="xs" c="dimmed" role="status">
          {isSaving ? 'Saving…' : mayManage && 'Changes are saved at once'}
        </Text>
      }
    >
      <div className="card settings">
        <SettingRow name="Manual" description="People start it from a record's page." {...row('manual')} />
      </div>
      <Title order={3} fz="sm" fw={500} c="dimmed" mt={4}>
        Automated
      </Title>
      <div className="card settings">
        <Group justify="space-between" gap="xs">
          <div>
            <Text fw={500}>Fallback inbox</Text>
            <Text size="sm" c="dimmed">
              Where an automated run goes when it needs a person or fails.
            </Text>
          </div>
          <NativeSelect
            aria-label="Fallback inbox"
            w={180}
            disabled={!mayManage}
            value={inbox ?? ''}
            data={[
              { value: '', label: 'None' },
              ...inboxes.map((name) => ({ value: name, label: humanize(name) })),
            ]}
            onChange={({ target }) => save({ fallbackInbox: target.value || null })}
          />
        </Group>
        <SettingRow
          name="Webhook"
          description="Another system starts it with an HTTP request."
          {...row('webhook')}
        >
          {triggers.webhook && workflow.webhookUrl && (
            <WebhookDetails workflow={workflow} url={workflow.webhookUrl} />
          )}
        </SettingRow>
        <SettingRow
          name="MCP"
          description="Assistants find it and start it, as the person who connected them."
          {...row('mcp')}
        >
          {triggers.mcp && (
            <Text size="sm">
              <Link to="/connect" className="link">
                Connect an assistant
              </Link>
            </Text>
          )}
        </SettingRow>
        <SettingRow name="Schedule" description="It starts at set times." {...unattendedRow('schedule')} />
        {workflow.collectionName !== '' && (
          <SettingRow
            name="Watch"
            description="It starts when a record enters a segment."
            {...unattendedRow('watch')}
          />
        )}
      </div>
      {edited && (
        <TriggerOptionsDialog workflow={workflow} type={edited} onClose={() => setEdited(undefined)} />
      )}
    </Section>
  );
}

export function TriggersSection({ workflow }: { workflow: Workflow }): ReactNode {
  const query = useQuery({
    queryKey: ['trigger-prerequisites'],
    queryFn: () => api.getTriggerPrerequisites(),
    refetchOnWindowFocus: true,
  });

  return (
    <Loaded query={query}>{(prerequisites) => <Triggers workflow={workflow} {...prerequisites} />}</Loaded>
  );
}
