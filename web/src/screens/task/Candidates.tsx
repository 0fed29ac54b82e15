import { Radio, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Fields } from '../../parts/Values.tsx';
import type { Run } from '../../server/api.ts';

interface Props {
  candidates: NonNullable<NonNullable<Run['task']>['candidates']>;
  picked: string | undefined;
  onPick(id: string): void;
}

export function Candidates({ candidates, picked, onPick }: Props): ReactNode {
  return (
    <Radio.Group label="Which record?" value={picked ?? null} onChange={onPick}>
      <Stack gap="xs" mt={6} mah={420} style={{ overflowY: 'auto' }}>
        {candidates.map(({ id, label, values }) => (
          <Stack key={id} className="card" p="sm" gap="xs">
            <Radio value={id} required label={label ?? `#${id}`} fw={500} />
            <Fields values={values} />
          </Stack>
        ))}
      </Stack>
    </Radio.Group>
  );
}
