import { readFileSync } from 'node:fs';
import { CountersignError } from '../errors.ts';

/** What Node calls a certificate that fails verification. mysql2 has one code for every failed handshake. */
const CERTIFICATE_CODES = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|^ERR_(TLS|SSL)_|^HANDSHAKE_SSL_ERROR$/;

/** Never quotes the URL, which holds a password. */
export function urlRefusal(problem: string): CountersignError {
  return new CountersignError('invalid_input', `The database URL cannot be used. ${problem}`);
}

export function unescapedUrl(): CountersignError {
  return urlRefusal(
    'It must name one host, and special characters in its password must be percent-encoded: ' +
      '%23 for #, %2F for /, %3F for ?, %40 for @ and %25 for %.',
  );
}

/** A `#`, `/` or `?` in a password ends the host early, and what is left can still be a valid URL. */
export function splitUrl(url: string): { address: string; options: Map<string, string> } {
  const [address = '', ...rest] = url.split('?');
  const entries = [...new URLSearchParams(rest.join('?'))];
  const withHost = address.replace(/@(?=\/|$)/, '@localhost');
  if (url.includes('#') || !URL.canParse(withHost)) throw unescapedUrl();

  const { username, hostname, pathname } = new URL(withHost);
  const isCutShort = (!username && pathname.includes('@')) || entries.some(([name]) => name.includes('@'));
  if (isCutShort || hostname.includes(',')) throw unescapedUrl();

  const options = new Map(entries);
  if (options.size < entries.length) throw urlRefusal('It gives an option twice.');

  return { address, options };
}

export function unknownOption(name: string, known: string[]): CountersignError {
  return urlRefusal(
    `It has the unknown option ${JSON.stringify(name)}. The options are: ${known.join(', ')}.`,
  );
}

export function oneOf<Choice extends string>(
  option: string,
  value: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((each) => each === value);
  if (choice === undefined) throw urlRefusal(`Its option ${option} takes one of: ${choices.join(', ')}.`);

  return choice;
}

export function readOptionFile(option: string, path: string | undefined): string | undefined {
  try {
    return path === undefined ? undefined : readFileSync(path, 'utf8');
  } catch {
    throw urlRefusal(`The file that its option ${option} names cannot be read: ${path}`);
  }
}

export function lacksTls(cause: unknown): CountersignError {
  const problem =
    'The database URL asks for TLS, and the server did not set it up. Turn TLS on in the server.';

  return new CountersignError('unavailable', problem, { cause });
}

/** `option` is the one that names a certificate authority's file. */
export function certificateRefusal(cause: unknown, option: string): CountersignError | undefined {
  if (!CERTIFICATE_CODES.test(String((cause as NodeJS.ErrnoException).code))) return undefined;

  return new CountersignError(
    'unavailable',
    "TLS with the database's server failed. Its certificate must be valid for the URL's host, and come from " +
      `an authority that Node trusts or whose file the option ${option} names.`,
    { cause },
  );
}
