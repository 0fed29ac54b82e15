import { Group, Stack, Switch, Text } from '@mantine/core';
import { Lock } from 'lucide-react';
import { type ReactNode, useId } from 'react';

interface Props {
  name: string;
  description: string;
  isOn: boolean;
  /** Why it cannot be switched. */
  locks: string[];
  onChange(isOn: boolean): void;
  children?: ReactNode;
}

export function SettingRow({ name, description, isOn, locks, onChange, children }: Props): ReactNode {
  const id = useId();

  return (
    <Stack component="section" aria-label={name} gap="sm">
      <Group wrap="nowrap" justify="space-between" align="flex-start">
        <div>
          <Text fw={500}>{name}</Text>
          <Stack id={id} gap={4}>
            <Text size="sm" c="dimmed">
              {description}
            </Text>
            {locks.map((lock) => (
              <Group key={lock} gap={6} wrap="nowrap" fz="sm" c="var(--warn)">
                <Lock size={13} />
                {lock}
              </Group>
            ))}
          </Stack>
        </div>
        <Switch
          aria-label={name}
          aria-describedby={id}
          withThumbIndicator={false}
          checked={isOn}
          disabled={locks.length > 0}
          onChange={({ target }) => onChange(target.checked)}
        />
      </Group>
      {children}
    </Stack>
  );
}
