import { Anchor, Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { api } from '../../server/api.ts';
import { Doorstep } from './Doorstep.tsx';
import { EmailField } from './EmailField.tsx';

export function LostPasswordScreen(): ReactNode {
  const request = useMutation({ mutationFn: (email: string) => api.requestPasswordReset({ email }) });

  return (
    <Doorstep title="Reset your password" onSubmit={({ email = '' }) => request.mutate(email)}>
      {request.isSuccess ? (
        <Notice tone="good">
          If {request.variables} has a password or an invitation here, an email is on its way there.
        </Notice>
      ) : (
        <>
          <EmailField autoFocus />
          <Refusal error={request.error} />
          <Button type="submit" h={36} loading={request.isPending}>
            Email me a link
          </Button>
        </>
      )}
      <Anchor component={Link} to="/sign-in" size="xs" ta="center">
        Back to sign-in
      </Anchor>
    </Doorstep>
  );
}
