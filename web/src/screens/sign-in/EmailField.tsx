import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';

export function EmailField({ autoFocus }: { autoFocus?: boolean }): ReactNode {
  return (
    <TextInput
      name="email"
      label="Email"
      inputMode="email"
      autoComplete="username"
      autoCapitalize="none"
      required
      withAsterisk={false}
      autoFocus={autoFocus}
    />
  );
}
