import { Button, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { countInDigits } from '../../wording/names.ts';
import { AnswerManyDialog } from './AnswerManyDialog.tsx';
import { type Item, keyOf, mayBeTicked } from './items.ts';
import { MAX_AT_ONCE } from './many.ts';

interface Props {
  items: Item[];
  ticked: string[];
  onTick(keys: string[]): void;
}

export function AnswerMany({ items, ticked, onTick }: Props): ReactNode {
  const [chosen, setChosen] = useState<Item[]>();
  const waiting = items.filter(mayBeTicked);

  return (
    <>
      {ticked.length > 0 && (
        <Group gap={6} px="md" pb="sm" wrap="nowrap">
          <Text size="sm" flex={1} role="status">
            {countInDigits(ticked.length)} selected
            {ticked.length > MAX_AT_ONCE && `, of at most ${MAX_AT_ONCE}`}
          </Text>
          <Button variant="default" onClick={() => onTick(waiting.slice(0, MAX_AT_ONCE).map(keyOf))}>
            {waiting.length > MAX_AT_ONCE ? `First ${MAX_AT_ONCE}` : 'All'}
          </Button>
          <Button variant="default" onClick={() => onTick([])}>
            None
          </Button>
          <Button
            disabled={ticked.length > MAX_AT_ONCE}
            onClick={() => setChosen(items.filter((item) => ticked.includes(keyOf(item))))}
          >
            Answer
          </Button>
        </Group>
      )}
      {chosen && <AnswerManyDialog items={chosen} onClose={() => setChosen(undefined)} />}
    </>
  );
}
