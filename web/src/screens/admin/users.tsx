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

export function UserState({ user }: { user: User }): ReactNode {
  if (user.disabled) return <Tag tone="bad">Disabled</Tag>;
  if (user.isService) return <Tag>Service user</Tag>;
  if (user.usesSingleSignOn) return <Tag tone="good">Single sign-on</Tag>;

  return user.hasPassword ? <Tag tone="good">Active</Tag> : <Tag>No password yet</Tag>;
}
