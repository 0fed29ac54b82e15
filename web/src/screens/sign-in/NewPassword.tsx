import { PasswordInput } from '@mantine/core';
import type { ReactNode } from 'react';

export function NewPassword(): ReactNode {
  return (
    <PasswordInput
      name="password"
      label="New password"
      description="At least 10 characters."
      autoComplete="new-password"
      visibilityToggleButtonProps={{ 'aria-label': 'Show or hide what you typed' }}
      minLength={10}
      required
      withAsterisk={false}
    />
  );
}
