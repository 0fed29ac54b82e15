import { ActionIcon, Button, Group, Input, Stack, Text } from '@mantine/core';
import { Sheet, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_LIST_ITEMS } from '../../../src/definition/form-schema.ts';
import type { Values } from '../../../src/definition/value.ts';
import { AddButton } from './AddButton.tsx';

interface Props {
  label: string;
  description?: string;
  required: boolean;
  items: Values[];
  onChange(items: Values[]): void;
  fieldsOf(item: Values, onChange: (item: Values) => void): ReactNode;
  onSheet(): void;
}

export function ListField({
  label,
  description,
  required,
  items,
  onChange,
  fieldsOf,
  onSheet,
}: Props): ReactNode {
  return (
    <Stack gap={6} role="group" aria-label={label}>
      <div>
        <Input.Label labelElement="div" required={required}>
          {label}
        </Input.Label>
        {description && <Input.Description>{description}</Input.Description>}
      </div>
      {[...items.entries()].map(([position, item]) => {
        const name = `Item ${position + 1}`;

        return (
          <Stack key={position} className="list-item" gap={8} role="group" aria-label={name}>
            <Group justify="space-between">
              <Text size="xs" c="dimmed">
                {name}
              </Text>
              <ActionIcon
                variant="subtle"
                color="gray"
                size={24}
                aria-label={`Remove ${name}`}
                onClick={() => onChange(items.toSpliced(position, 1))}
              >
                <X size={13} />
              </ActionIcon>
            </Group>
            {fieldsOf(item, (changed) => onChange(items.with(position, changed)))}
          </Stack>
        );
      })}
      <Group gap={8}>
        <AddButton onClick={items.length < MAX_LIST_ITEMS ? () => onChange([...items, {}]) : undefined}>
          Add an item
        </AddButton>
        {items.length === 0 && (
          <Button variant="default" h={28} leftSection={<Sheet size={13} />} onClick={onSheet}>
            Paste or upload a spreadsheet
          </Button>
        )}
      </Group>
    </Stack>
  );
}
