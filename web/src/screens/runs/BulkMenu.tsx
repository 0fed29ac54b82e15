import { Button, Menu } from '@mantine/core';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { BULK_ACTIONS, type BulkAction } from '../../../../src/vocabulary.ts';
import { BULK_WORDS, BulkDialog } from './BulkDialog.tsx';
import type { RunFilter } from './RunFilters.tsx';

export function BulkMenu({ filter }: { filter: RunFilter }): ReactNode {
  const [chosen, setChosen] = useState<BulkAction>();

  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <Button variant="default" rightSection={<ChevronDown size={14} />}>
            All matching runs
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {BULK_ACTIONS.map((action) => (
            <Menu.Item key={action} onClick={() => setChosen(action)}>
              {BULK_WORDS[action].name}…
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {chosen && <BulkDialog action={chosen} filter={filter} onClose={() => setChosen(undefined)} />}
    </>
  );
}
