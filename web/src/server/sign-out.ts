import { api, BASE_URL } from './api.ts';

export const SIGN_IN = new URL('sign-in', BASE_URL);

const otherTabs = new BroadcastChannel(SIGN_IN.href);
let isSigningOut = false;
let isLeaving = false;

function tellEveryTab(value: boolean): void {
  isSigningOut = value;
  otherTabs.postMessage(value);
}

/** For a tab that shows the user's own pages. Returns the function that stops it. */
export function followSignOuts(): () => void {
  otherTabs.onmessage = ({ data }: MessageEvent<boolean>) => {
    isSigningOut = data;
  };

  return () => {
    otherTabs.onmessage = null;
  };
}

/** A session that ran out leads back to this page. One that was ended does not: somebody else may come next. */
export function goToSignIn(): void {
  const back = new URLSearchParams({ next: location.pathname + location.search });

  isLeaving = true;
  if (isSigningOut) sessionStorage.clear();
  location.replace(isSigningOut ? SIGN_IN : `${SIGN_IN}?${back}`);
}

/** Whether the page is being left for a sign-in that leads back to it. */
export function hasSessionRunOut(): boolean {
  return isLeaving && !isSigningOut;
}

export function isSignedOutOnPurpose(): boolean {
  return isSigningOut;
}

export async function signOut(): Promise<void> {
  // A page may notice that the session has ended before the answer is here.
  tellEveryTab(true);
  await api.signOut().catch((error: unknown) => {
    tellEveryTab(false);
    throw error;
  });
  goToSignIn();
}
