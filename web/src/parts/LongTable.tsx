import { Button, Stack } from '@mantine/core';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { counted } from '../wording/names.ts';
import { Table } from './Table.tsx';

const FIRST_ROWS = 10;

/** Shows its first rows, and on request all of them in a frame that scrolls. */
export function LongTable<Row>({ rows, ...table }: ComponentProps<typeof Table<Row>>): ReactNode {
  const [isWhole, setWhole] = useState(false);

  return (
    <Stack gap={4} className="long-table">
      <Table {...table} rows={isWhole ? rows : rows.slice(0, FIRST_ROWS)} />
      {rows.length > FIRST_ROWS && (
        <Button variant="default" size="compact-sm" w="fit-content" onClick={() => setWhole(!isWhole)}>
          {isWhole ? `Show the first ${FIRST_ROWS}` : `Show all ${counted(rows.length, 'row')}`}
        </Button>
      )}
    </Stack>
  );
}
