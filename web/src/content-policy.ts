import { setNonce } from 'get-nonce';
import { config } from 'zod';

/** The page's content security policy admits only <style> elements that carry this. */
export const STYLE_NONCE = document.querySelector<HTMLMetaElement>('meta[name="style-nonce"]')?.content ?? '';

setNonce(STYLE_NONCE);
// Otherwise zod tries `new Function` when it parses, which the policy reports as a violation.
config({ jitless: true });
