import { Button, Menu } from '@mantine/core';
import { ChevronDown } from 'lucide-react';
import { createContext, type ReactNode, useContext, useState } from 'react';
import { humanize } from '../../wording/names.ts';
import { ActionDialog, type ChosenAction } from './ActionDialog.tsx';
import type { Action } from './collections.ts';

const Choose = createContext<((chosen: ChosenAction) => void) | undefined>(undefined);

/** Holds the dialog of the menus within it. An action can delete its records, and with them its menu. */
export function ActionHost({ children }: { children: ReactNode }): ReactNode {
  const [chosen, setChosen] = useState<ChosenAction>();

  return (
    <Choose value={setChosen}>
      {children}
      {chosen && <ActionDialog {...chosen} onClose={() => setChosen(undefined)} />}
    </Choose>
  );
}

interface Props {
  collectionName: string;
  actions: Action[];
  recordIds: string[];
}

export function ActionsMenu({ collectionName, actions, recordIds }: Props): ReactNode {
  const choose = useContext(Choose);
  if (actions.length === 0) return null;

  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button variant="default" rightSection={<ChevronDown size={14} />}>
          Actions
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {actions.map((action) => (
          <Menu.Item
            key={action.name}
            onClick={() =>
              choose?.({ collectionName, action, recordIds: action.type === 'global' ? null : recordIds })
            }
          >
            {humanize(action.name)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
