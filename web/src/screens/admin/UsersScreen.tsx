import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Loaded } from '../../parts/Loaded.tsx';
import { type Column, Table } from '../../parts/Table.tsx';
import type { User } from '../../server/api.ts';
import { useSignInMethods } from '../../server/sign-in-methods.ts';
import { humanize } from '../../wording/names.ts';
import { AdminPage } from './AdminPage.tsx';
import { InviteDialog } from './UserDialogs.tsx';
import { UserState, useUsers } from './users.tsx';

const COLUMNS: Column<User>[] = [
  {
    name: 'Email',
    cell: ({ id, email }) => (
      <Link to="/admin/users/$id" params={{ id: String(id) }} className="row-link">
        {email}
      </Link>
    ),
  },
  { name: 'Level', isMinor: true, cell: ({ level }) => humanize(level) },
  { name: 'Role', isMinor: true, cell: ({ role }) => humanize(role) },
  { name: 'Teams', isMinor: true, cell: ({ teams }) => teams.map(humanize).join(', ') },
  { name: 'Status', cell: (user) => <UserState user={user} /> },
];

export function UsersScreen(): ReactNode {
  const users = useUsers();
  const { data: methods } = useSignInMethods();
  const [isInviting, { open, close }] = useDisclosure();

  return (
    <AdminPage actions={users.data && methods?.passwords && <Button onClick={open}>Invite a user</Button>}>
      <Loaded query={users}>
        {(all) => (
          <Table
            label="Users"
            rows={all.toSorted((a, b) => a.email.localeCompare(b.email))}
            keyOf={({ id }) => id}
            columns={COLUMNS}
          />
        )}
      </Loaded>
      {isInviting && <InviteDialog onClose={close} />}
    </AdminPage>
  );
}
