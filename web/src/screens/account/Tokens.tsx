import { Button, Text, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Output } from '../../../../src/doors/client/index.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { LoadedList } from '../../parts/Loaded.tsx';
import { Section } from '../../parts/Page.tsx';
import { type Column, Table } from '../../parts/Table.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { Time } from '../../parts/Time.tsx';
import { api, type User } from '../../server/api.ts';
import { POLLED } from '../../server/cache.ts';
import { useChange } from '../../server/changes.ts';
import { usePages } from '../../server/pages.ts';
import { humanize } from '../../wording/names.ts';
import { NewTokenDialog, SCOPE_NAMES } from './NewTokenDialog.tsx';

type Token = Output<'listTokens'>['items'][number];

function nameOf({ id, name }: Token): string {
  return name ?? `Token ${id}`;
}

function Revoke({ token }: { token: Token }): ReactNode {
  const [isAsking, { open, close }] = useDisclosure();
  const revoke = useChange(() => api.revokeToken({ id: token.id }), { onSuccess: close });
  if (token.revokedAt) return <Tag>Revoked</Tag>;
  if (token.expired) return <Tag>Expired</Tag>;

  return (
    <>
      <UnstyledButton className="link" fz="sm" aria-label={`Revoke ${nameOf(token)}`} onClick={open}>
        Revoke
      </UnstyledButton>
      {isAsking && (
        <Dialog
          title={`Revoke "${nameOf(token)}"?`}
          onClose={close}
          progress={revoke}
          submit={{ label: 'Revoke', isDangerous: true, onSubmit: revoke.mutate }}
        >
          <Text size="sm">
            It is refused from its next call, and runs that it started fail at their next step.
          </Text>
        </Dialog>
      )}
    </>
  );
}

function powersOf({ kind, scopes, madeBy }: Token): string {
  if (kind === 'scim') return 'Manage users and groups';
  if (kind === 'webhook') return 'Call webhooks';

  const powers = scopes.map((scope) => SCOPE_NAMES[scope]).join(', ');

  return madeBy === null ? powers : `${powers}. Made by an admin, so it cannot answer or approve`;
}

const COLUMNS: Column<Token>[] = [
  { name: 'Name', cell: nameOf },
  { name: 'For', cell: ({ kind }) => (kind === 'scim' ? 'SCIM' : humanize(kind)) },
  {
    name: 'May',
    isMinor: true,
    cell: powersOf,
  },
  { name: 'Created', isMinor: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
  { name: 'Access', cell: (token) => <Revoke token={token} /> },
];

export function Tokens({ owner }: { owner: User }): ReactNode {
  const userId = owner.id;
  const [isCreating, { open, close }] = useDisclosure();
  const tokens = usePages(['tokens', userId], (cursor) => api.listTokens({ userId, cursor }), POLLED);

  return (
    <Section
      title="Tokens"
      aside={
        <Button variant="default" onClick={open}>
          New token
        </Button>
      }
    >
      <LoadedList
        query={tokens}
        empty={
          <Text className="card" size="sm" c="dimmed" p="md">
            No tokens yet. A token lets an assistant, a webhook or a script act as this account.
          </Text>
        }
      >
        {(items) => <Table label="Tokens" rows={items} keyOf={({ id }) => id} columns={COLUMNS} />}
      </LoadedList>
      {isCreating && <NewTokenDialog owner={owner} onClose={close} />}
    </Section>
  );
}
