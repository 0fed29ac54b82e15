import { Button, Group, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { Workflow as WorkflowIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../../parts/Empty.tsx';
import { LoadedList } from '../../parts/Loaded.tsx';
import { Page } from '../../parts/Page.tsx';
import { type Column, Table } from '../../parts/Table.tsx';
import { Tag } from '../../parts/Tag.tsx';
import type { Workflow } from '../../server/api.ts';
import { POLLED } from '../../server/cache.ts';
import { useWorkflows } from '../../server/lookups.ts';
import { useMay } from '../../server/me.ts';
import { humanize } from '../../wording/names.ts';
import type { Standing } from './TriggerStanding.tsx';

function Name({ workflow: { id, name, description, visible, problem } }: { workflow: Workflow }): ReactNode {
  return (
    <>
      <Group gap={8}>
        <Link to="/workflows/$id" params={{ id }} className="row-link">
          {name}
        </Link>
        {!visible && <Tag>Hidden</Tag>}
        {problem && <Tag tone="bad">Cannot be started</Tag>}
      </Group>
      <Text size="sm" c="dimmed" lineClamp={2}>
        {description}
      </Text>
    </>
  );
}

function UnattendedTag({ name, standing }: { name: string; standing?: Standing }): ReactNode {
  if (standing?.isFailing) return <Tag tone="bad">{name} is failing</Tag>;

  return standing?.warning ? <Tag tone="warn">{name} needs a look</Tag> : <Tag tone="accent">{name}</Tag>;
}

function Triggers({ workflow: { triggers, standings } }: { workflow: Workflow }): ReactNode {
  const { manual, webhook, mcp, schedule, watch } = triggers;

  return (
    <Group gap={4}>
      {manual && <Tag>Manual</Tag>}
      {webhook && <Tag tone="accent">Webhook</Tag>}
      {mcp && <Tag tone="accent">MCP</Tag>}
      {schedule && <UnattendedTag name="Schedule" standing={standings?.schedule} />}
      {watch && <UnattendedTag name="Watch" standing={standings?.watch} />}
      {![manual, webhook, mcp, schedule, watch].some(Boolean) && <span className="quiet">None</span>}
    </Group>
  );
}

const COLUMNS: Column<Workflow>[] = [
  { name: 'Workflow', cell: (workflow) => <Name workflow={workflow} /> },
  { name: 'Runs on', isMinor: true, cell: ({ collectionName }) => humanize(collectionName) || 'No record' },
  { name: 'Triggers', width: '22%', cell: (workflow) => <Triggers workflow={workflow} /> },
  { name: 'Version', isMinor: true, cell: ({ version }) => version },
];

export function WorkflowsScreen(): ReactNode {
  const editor = useMay('edit-workflows') && (
    <Button renderRoot={(props) => <Link to="/workflows/editor" {...props} />}>Open the editor</Button>
  );
  const empty = (
    <Empty icon={WorkflowIcon} title="No workflows yet">
      Workflows that your team may use appear here once they are published.
    </Empty>
  );

  return (
    <Page title="Workflows" actions={editor}>
      <LoadedList query={useWorkflows(POLLED)} empty={empty}>
        {(workflows) => (
          <Table
            label="Workflows"
            rows={workflows.toSorted((a, b) => a.name.localeCompare(b.name))}
            keyOf={({ id }) => id}
            columns={COLUMNS}
          />
        )}
      </LoadedList>
    </Page>
  );
}
