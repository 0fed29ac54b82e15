import {
  createRootRoute,
  createRoute,
  createRouter,
  Link,
  lazyRouteComponent,
  Navigate,
  type RouteComponent,
} from '@tanstack/react-router';
import { SearchX } from 'lucide-react';
import { Empty } from './parts/Empty.tsx';
import type { Search } from './parts/filters.tsx';
import { Failure, Loading } from './parts/Loaded.tsx';
import { InboxScreen } from './screens/inbox/InboxScreen.tsx';
import { RunScreen } from './screens/runs/RunScreen.tsx';
import { RunsScreen } from './screens/runs/RunsScreen.tsx';
import { LinkScreen } from './screens/sign-in/LinkScreen.tsx';
import { LostPasswordScreen } from './screens/sign-in/LostPasswordScreen.tsx';
import { SignInScreen } from './screens/sign-in/SignInScreen.tsx';
import { ProviderAnswerScreen } from './screens/sign-in/SingleSignOn.tsx';
import { BASE_URL } from './server/api.ts';
import { Shell } from './shell/Shell.tsx';

const OPEN_SCREENS: Record<string, RouteComponent> = {
  '/sign-in': SignInScreen,
  '/sign-in/callback': ProviderAnswerScreen,
  '/sign-in/reset': LostPasswordScreen,
  '/link': LinkScreen,
  '/consent/$uid': lazyRouteComponent(() => import('./screens/consent/ConsentScreen.tsx'), 'ConsentScreen'),
};

/** A new first part of a path also goes into `SECTIONS` of src/doors/http/web.ts. */
const SCREENS: Record<string, RouteComponent> = {
  '/': () => <Navigate to="/inbox" replace />,
  '/inbox': InboxScreen,
  '/runs': RunsScreen,
  '/runs/$id': RunScreen,
  '/records': lazyRouteComponent(() => import('./screens/records/RecordsScreen.tsx'), 'RecordsScreen'),
  '/records/$collection': lazyRouteComponent(
    () => import('./screens/records/RecordsScreen.tsx'),
    'RecordsScreen',
  ),
  '/records/$collection/$id': lazyRouteComponent(
    () => import('./screens/records/RecordScreen.tsx'),
    'RecordScreen',
  ),
  '/workflows': lazyRouteComponent(
    () => import('./screens/workflows/WorkflowsScreen.tsx'),
    'WorkflowsScreen',
  ),
  '/workflows/$id': lazyRouteComponent(
    () => import('./screens/workflows/WorkflowScreen.tsx'),
    'WorkflowScreen',
  ),
  '/workflows/editor': lazyRouteComponent(() => import('./editor/DraftsScreen.tsx'), 'DraftsScreen'),
  '/workflows/editor/$id': lazyRouteComponent(() => import('./editor/EditorScreen.tsx'), 'EditorScreen'),
  '/reports': lazyRouteComponent(() => import('./screens/reports/ReportsScreen.tsx'), 'ReportsScreen'),
  '/activity': lazyRouteComponent(() => import('./screens/activity/ActivityScreen.tsx'), 'ActivityScreen'),
  '/admin': lazyRouteComponent(() => import('./screens/admin/UsersScreen.tsx'), 'UsersScreen'),
  '/admin/users/$id': lazyRouteComponent(() => import('./screens/admin/UserScreen.tsx'), 'UserScreen'),
  '/admin/rules': lazyRouteComponent(() => import('./screens/admin/RulesScreen.tsx'), 'RulesScreen'),
  '/admin/runtimes': lazyRouteComponent(() => import('./screens/admin/RuntimesScreen.tsx'), 'RuntimesScreen'),
  '/admin/roles': lazyRouteComponent(() => import('./screens/admin/RolesScreen.tsx'), 'RolesScreen'),
  '/account': lazyRouteComponent(() => import('./screens/account/AccountScreen.tsx'), 'AccountScreen'),
  '/connect': lazyRouteComponent(() => import('./screens/account/ConnectScreen.tsx'), 'ConnectScreen'),
  '/connectors/$name': lazyRouteComponent(
    () => import('./screens/connectors/ConnectorScreen.tsx'),
    'ConnectorScreen',
  ),
  '/connectors/$name/callback': lazyRouteComponent(
    () => import('./screens/connectors/CallbackScreen.tsx'),
    'CallbackScreen',
  ),
};

const root = createRootRoute();
const shell = createRoute({ getParentRoute: () => root, id: 'shell', component: Shell });

function routesUnder(parent: typeof root | typeof shell, screens: Record<string, RouteComponent>) {
  return Object.entries(screens).map(([path, component]) =>
    createRoute({ getParentRoute: () => parent, path, component }),
  );
}

function stringifySearch(search: Search): string {
  const given = Object.entries(search).filter((entry): entry is [string, string] => entry[1] !== undefined);

  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}

export const router = createRouter({
  routeTree: root.addChildren([
    ...routesUnder(root, OPEN_SCREENS),
    shell.addChildren(routesUnder(shell, SCREENS)),
  ]),
  basepath: BASE_URL.pathname,
  // The router's own reading takes values for JSON, and would turn the record id "1.50" into a number.
  parseSearch: (text) => Object.fromEntries(new URLSearchParams(text)),
  stringifySearch,
  defaultPreload: 'intent',
  defaultRemountDeps: ({ params }) => params,
  scrollToTopSelectors: ['.shell-main'],
  defaultPendingComponent: Loading,
  defaultErrorComponent: ({ error }) => (
    <Failure isPage error={error as Error} onRetry={() => location.reload()} />
  ),
  defaultNotFoundComponent: () => (
    <Empty
      icon={SearchX}
      isPage
      title="Not found"
      action={
        <Link to="/inbox" className="link">
          Go to the inbox
        </Link>
      }
    >
      There is no page at this address.
    </Empty>
  ),
});
