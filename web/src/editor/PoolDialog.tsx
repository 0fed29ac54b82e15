import { Radio, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../parts/Dialog.tsx';
import type { Pool } from './files.ts';

interface Props {
  pools: Pool[];
  onPick(id: string): void;
  onClose(): void;
}

export function PoolDialog({ pools, onPick, onClose }: Props): ReactNode {
  const [chosen, setChosen] = useState('');

  return (
    <Dialog
      title="Choose a pool"
      onClose={onClose}
      submit={{ label: 'Import', isDisabled: chosen === '', onSubmit: () => onPick(chosen) }}
    >
      <Radio.Group
        label="The diagram has several pools. Which one is this workflow?"
        value={chosen}
        onChange={setChosen}
      >
        <Stack gap="xs" mt="xs">
          {pools.map(({ id, name }) => (
            <Radio key={id} value={id} label={name} />
          ))}
        </Stack>
      </Radio.Group>
    </Dialog>
  );
}
