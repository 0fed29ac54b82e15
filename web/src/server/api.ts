import { createClient, type Output } from '../../../src/doors/client/index.ts';

/** Where the app is mounted, ending in a slash. The server injects it as the page's <base>. */
export const BASE_URL = new URL(document.baseURI);

export const api = createClient({ url: BASE_URL.href });

export type Me = Output<'getMe'>;
export type Run = Output<'getRunDetail'>;
export type RunStep = Run['steps'][number];
export type ListedRun = Output<'listRuns'>['items'][number];
export type Workflow = Output<'getWorkflow'>;
export type User = Output<'editUser'>;
