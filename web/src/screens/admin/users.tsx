import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Tag } from '../../parts/Tag.tsx';
import { api, type User } from '../../server/api.ts';
import { readAll } from '../../server/pages.ts';

export function useUsers() {
  return useQuery({
    queryKey: ['users'],
    queryFn: () => readAll((cursor) => api.listUsers({ cursor, limit: 200 })),
  });
}

export const DISABLED: Record<User['disabledBecause'][number], { tag: string; explanation: string }> = {
  admin: { tag: 'Disabled by an admin', explanation: 'An admin disabled this user.' },
  'no-group': {
    tag: 'Disabled: in no group',
    explanation:
      'None of their groups at the identity provider has access. Add them to one there, and have them sign in.',
  },
  disowned: {
    tag: 'Disabled by the provider',
    explanation:
      'The identity provider no longer accepts their sign-in: they were removed or suspended there, or it has run out. If they can sign in again, that enables them.',
  },
  deactivated: {
    tag: 'Disabled over SCIM',
    explanation:
      'The identity provider deactivated or deleted them. Assign them to Countersign there to enable them.',
  },
};

export function UserState({ user }: { user: User }): ReactNode {
  const [reason] = user.disabledBecause;
  if (reason) return <Tag tone="bad">{DISABLED[reason].tag}</Tag>;
  if (user.isService) return <Tag>Service user</Tag>;
  if (user.usesSingleSignOn) return <Tag tone="good">Single sign-on</Tag>;
  if (user.hasPassword) return <Tag tone="good">Active</Tag>;

  return user.invitation === 'expired' ? (
    <Tag tone="warn">Invitation expired</Tag>
  ) : (
    <Tag>No password yet</Tag>
  );
}
