import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';

export function CurrentPassword({ label = 'Current password' }: { label?: string }): ReactNode {
  return (
    <TextInput
      name="current"
      type="password"
      label={label}
      autoComplete="current-password"
      required
      withAsterisk={false}
    />
  );
}
