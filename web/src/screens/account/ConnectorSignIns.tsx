import { Text, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Output } from '../../../../src/doors/client/index.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { Section } from '../../parts/Page.tsx';
import { type Column, Table } from '../../parts/Table.tsx';
import { api } from '../../server/api.ts';
import { POLLED } from '../../server/cache.ts';
import { useChange } from '../../server/changes.ts';
import { humanize } from '../../wording/names.ts';

type SignIn = Output<'listConnectorSignIns'>['items'][number];

function Unlink({ name }: { name: string }): ReactNode {
  const [isAsking, { open, close }] = useDisclosure();
  const unlink = useChange(() => api.removeConnectorSignIn({ name }), { onSuccess: close });

  return (
    <>
      <UnstyledButton className="link" fz="sm" aria-label={`Unlink ${humanize(name)}`} onClick={open}>
        Unlink
      </UnstyledButton>
      {isAsking && (
        <Dialog
          title={`Unlink ${humanize(name)}?`}
          onClose={close}
          progress={unlink}
          submit={{ label: 'Unlink', isDangerous: true, onSubmit: unlink.mutate }}
        >
          <Text size="sm">
            Countersign forgets your sign-in. Your runs that need it wait until you sign in again.
          </Text>
        </Dialog>
      )}
    </>
  );
}

const COLUMNS: Column<SignIn>[] = [
  { name: 'Service', cell: ({ name }) => humanize(name) },
  { name: 'Status', cell: ({ isSignedIn }) => (isSignedIn ? 'Signed in' : 'Not signed in') },
  {
    name: 'Access',
    cell: ({ name, isSignedIn }) =>
      isSignedIn ? (
        <Unlink name={name} />
      ) : (
        <Link
          to="/connectors/$name"
          params={{ name }}
          className="link"
          aria-label={`Sign in to ${humanize(name)}`}
        >
          Sign in
        </Link>
      ),
  },
];

export function ConnectorSignIns(): ReactNode {
  const { data } = useQuery({
    queryKey: ['connector-sign-ins'],
    queryFn: () => api.listConnectorSignIns(),
    ...POLLED,
  });
  if (!data?.items.length) return null;

  return (
    <Section title="Services that workflows use in your name">
      <Table label="Services" rows={data.items} keyOf={({ name }) => name} columns={COLUMNS} />
    </Section>
  );
}
