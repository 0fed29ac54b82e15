import { Button, Menu } from '@mantine/core';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { humanize } from '../../wording/names.ts';
import { ActionDialog } from './ActionDialog.tsx';
import type { Action } from './collections.ts';

interface Props {
  collectionName: string;
  actions: Action[];
  recordIds: string[];
}

export function ActionsMenu({ collectionName, actions, recordIds }: Props): ReactNode {
  const [chosen, setChosen] = useState<Action>();
  if (actions.length === 0) return null;

  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <Button variant="default" rightSection={<ChevronDown size={14} />}>
            Actions
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {actions.map((action) => (
            <Menu.Item key={action.name} onClick={() => setChosen(action)}>
              {humanize(action.name)}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {chosen && (
        <ActionDialog
          collectionName={collectionName}
          action={chosen}
          recordIds={chosen.type === 'global' ? null : recordIds}
          onClose={() => setChosen(undefined)}
        />
      )}
    </>
  );
}
