import { Burger, Drawer } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Outlet } from '@tanstack/react-router';
import { type ReactNode, useEffect, useRef } from 'react';
import { Failure, Loading } from '../parts/Loaded.tsx';
import { Notice } from '../parts/Notice.tsx';
import { api, BASE_URL } from '../server/api.ts';
import { cache, LIVE } from '../server/cache.ts';
import { useLiveUpdates } from '../server/live.ts';
import { MeContext, useMe } from '../server/me.ts';
import { followSignOuts } from '../server/sign-out.ts';
import { Brand } from './Brand.tsx';
import { ShortcutHelp, useNavigationKeys } from './ShortcutHelp.tsx';
import { Sidebar } from './Sidebar.tsx';

/** What the tab has read was read with the user's rights, so it is dropped when those change. */
function useCurrentRights(): void {
  const { id, level, role, teams, tags } = useMe();
  const rights = JSON.stringify([level, role, teams, tags]);
  const seen = useRef({ id, rights });

  useEffect(() => {
    if (seen.current.id !== id) location.replace(BASE_URL);
    else if (seen.current.rights !== rights) cache.invalidateQueries();
    seen.current = { id, rights };
  }, [id, rights]);
}

function Frame(): ReactNode {
  useCurrentRights();
  useEffect(followSignOuts, []);
  const isConnected = useLiveUpdates();
  const [isMenuOpen, menu] = useDisclosure();
  const [isHelpOpen, help] = useDisclosure();
  const main = useRef<HTMLElement>(null);
  useNavigationKeys(help.open);

  return (
    <div className="shell">
      <button type="button" className="skip-link" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <header className="shell-top">
        <Burger size="sm" opened={isMenuOpen} onClick={menu.toggle} aria-label="Menu" />
        <Brand />
      </header>
      <div className="shell-side">
        <Sidebar onHelp={help.open} />
      </div>
      <Drawer.Root opened={isMenuOpen} onClose={menu.close} size={280}>
        <Drawer.Overlay backgroundOpacity={0.4} />
        <Drawer.Content aria-label="Menu">
          <Drawer.Body h="100%">
            <Sidebar onHelp={help.open} onNavigate={menu.close} />
          </Drawer.Body>
        </Drawer.Content>
      </Drawer.Root>
      <main className="shell-main" ref={main} tabIndex={-1}>
        {!isConnected && (
          <Notice tone="warn">
            The server is out of reach, so this page may be out of date. Reconnecting…
          </Notice>
        )}
        <Outlet />
      </main>
      {isHelpOpen && <ShortcutHelp onClose={help.close} />}
    </div>
  );
}

/** Everything inside needs a session. Without one, the failed read leads to the sign-in page. */
export function Shell(): ReactNode {
  const {
    data: me,
    error,
    refetch,
  } = useQuery({ queryKey: [LIVE, 'me'], queryFn: () => api.getMe(), refetchOnWindowFocus: true });
  if (!me) return error ? <Failure isPage error={error} onRetry={refetch} /> : <Loading />;

  return (
    <MeContext value={me}>
      <Frame />
    </MeContext>
  );
}
