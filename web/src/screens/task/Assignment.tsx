import { Button, Group, Menu, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog } from '../../parts/Dialog.tsx';
import { useShortcuts } from '../../parts/shortcuts.ts';
import { api, type Run } from '../../server/api.ts';
import { announceFailure, useChange } from '../../server/changes.ts';
import { useMay, useMe } from '../../server/me.ts';
import { isPaused } from '../runs/cursors.ts';

function AssignMenu({ run, onAssign }: { run: Run; onAssign(userId: number | null): void }): ReactNode {
  const aim = { id: run.id, stepIndex: run.stepIndex };
  const { data: able = [], refetch } = useQuery({
    queryKey: ['assignees', aim],
    queryFn: async () => (await api.listAssignees(aim)).items,
    enabled: false,
  });

  return (
    <Menu position="bottom-end" shadow="md" onOpen={refetch}>
      <Menu.Target>
        <Button variant="default" rightSection={<ChevronDown size={14} />}>
          Assign
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah={320} style={{ overflowY: 'auto' }}>
        {able.map(({ id, email }) => (
          <Menu.Item key={id} onClick={() => onAssign(id)}>
            {email}
          </Menu.Item>
        ))}
        <Menu.Item onClick={() => onAssign(null)}>Nobody</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

function Controls({ run }: { run: Run }): ReactNode {
  const me = useMe();
  const supervises = useMay('supervise');
  const assign = useChange(
    (userId: number | null) => api.assignRun({ id: run.id, stepIndex: run.stepIndex, userId }),
    {
      onError: announceFailure,
    },
  );
  const isMine = run.assignee?.id === me.id;
  const takeOrRelease = (): void => assign.mutate(isMine ? null : me.id);
  const [isAsking, asking] = useDisclosure();
  useShortcuts({ T: supervises && run.assignee && !isMine ? asking.open : takeOrRelease });

  return (
    <Group gap="xs">
      {run.assignee && (
        <Text size="sm" c="dimmed">
          Taken by {isMine ? 'you' : run.assignee.email}
        </Text>
      )}
      {(isMine || (!run.assignee && !run.whyNotAnswer)) && (
        <Button variant="default" onClick={takeOrRelease}>
          {isMine ? 'Release' : 'Take'}
        </Button>
      )}
      {supervises && <AssignMenu run={run} onAssign={assign.mutate} />}
      {isAsking && (
        <Dialog
          title="Take this task over?"
          onClose={asking.close}
          progress={{ isPending: assign.isPending, error: null }}
          submit={{
            label: 'Take it over',
            onSubmit: () => assign.mutate(me.id, { onSettled: asking.close }),
          }}
        >
          <Text size="sm">{run.assignee?.email ?? 'Nobody'} has taken it.</Text>
        </Dialog>
      )}
    </Group>
  );
}

export function Assignment({ run }: { run: Run }): ReactNode {
  return run.runState === 'started' && !isPaused(run) && !run.whyNotSteer && <Controls run={run} />;
}
