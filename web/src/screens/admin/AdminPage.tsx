import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Page } from '../../parts/Page.tsx';
import { useMay } from '../../server/me.ts';

export function AdminPage({ actions, children }: { actions?: ReactNode; children: ReactNode }): ReactNode {
  const isAdmin = useMay('administer');

  return (
    <Page title="Administration" actions={actions}>
      <nav className="tabs" aria-label="Administration">
        {isAdmin && (
          <Link to="/admin" activeOptions={{ exact: true }}>
            Users
          </Link>
        )}
        {isAdmin && <Link to="/admin/roles">Roles and teams</Link>}
        <Link to="/admin/rules">Rules</Link>
        <Link to="/admin/runtimes">Runtimes</Link>
      </nav>
      {children}
    </Page>
  );
}
