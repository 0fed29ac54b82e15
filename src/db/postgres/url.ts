import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import pg, { type ClientConfig } from 'pg';
import { oneOf, readOptionFile, splitUrl, unknownOption, urlRefusal } from '../url.ts';

/** `no-verify` is the driver's own word. */
const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full', 'no-verify'] as const;
const MODES_BY_SSL = {
  true: 'verify-full',
  1: 'verify-full',
  false: 'disable',
  0: 'disable',
  'no-verify': 'no-verify',
} as const;
const TLS_VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'] as const;

/** The driver reads these as libpq does. */
const LEFT_TO_DRIVER = [
  'host',
  'port',
  'user',
  'password',
  'options',
  'application_name',
  'fallback_application_name',
];

/** Options of which only the values that describe what happens anyway can be honoured. */
const FIXED: Record<string, string[]> = {
  client_encoding: ['UTF8', 'utf8', 'UTF-8', 'utf-8'],
  gssencmode: ['disable', 'prefer'],
  keepalives: ['1'],
  sslsni: ['1'],
  target_session_attrs: ['any'],
  uselibpqcompat: ['true'],
};

/** With the variable that stands in for each. */
const VARIABLES = {
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslcrl: 'PGSSLCRL',
  sslnegotiation: 'PGSSLNEGOTIATION',
  ssl_min_protocol_version: 'PGSSLMINPROTOCOLVERSION',
  channel_binding: 'PGCHANNELBINDING',
  connect_timeout: 'PGCONNECT_TIMEOUT',
};

const KNOWN = [
  ...LEFT_TO_DRIVER,
  ...Object.keys({ ...VARIABLES, ...FIXED }),
  ...['dbname', 'ssl', 'sslpassword', 'keepalives_idle'],
].sort();

type Options = Map<string, string>;

export interface PostgresUrl {
  /** To be tried in this order: `allow` and `prefer` give one with TLS and one without. */
  attempts: ClientConfig[];
  needsChannelBinding: boolean;
}

/** Reads a URL as libpq does: https://www.postgresql.org/docs/current/libpq-connect.html#LIBPQ-PARAMKEYWORDS */
export function readPostgresUrl(url: string): PostgresUrl {
  const { address, options } = splitUrl(url);

  for (const [name, value] of options) {
    if (!KNOWN.includes(name)) throw unknownOption(name, KNOWN);
    if (FIXED[name]) oneOf(name, value, FIXED[name]);
  }
  addImplied(options);

  const dbname = options.get('dbname');
  const path = dbname
    ? address.replace(/(\/\/[^/]*).*/, (_all, host) => `${host}/${encodeURI(dbname)}`)
    : address;
  const passed = [...options]
    .filter(([name]) => LEFT_TO_DRIVER.includes(name))
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  const binding = oneOf('channel_binding', options.get('channel_binding') ?? 'prefer', [
    'disable',
    'prefer',
    'require',
  ]);
  const timeoutMs = milliseconds(options, 'connect_timeout');

  const config = {
    connectionString: passed.length > 0 ? `${path}?${passed.join('&')}` : path,
    enableChannelBinding: binding === 'require' || (binding === 'prefer' && options.has('channel_binding')),
    sslnegotiation: oneOf('sslnegotiation', options.get('sslnegotiation') ?? 'postgres', [
      'postgres',
      'direct',
    ]),
    keepAlive: true,
    keepAliveInitialDelayMillis: milliseconds(options, 'keepalives_idle'),
    ...(timeoutMs !== undefined && { connectionTimeoutMillis: timeoutMs }),
  };

  const choices = tlsChoices(options);
  // A Unix socket has no TLS, and libpq ignores `sslmode` there.
  const isSocket = new pg.Client({ connectionString: config.connectionString }).host.startsWith('/');

  return {
    attempts: (isSocket ? [false] : choices).map((ssl) => ({ ...config, ssl })),
    needsChannelBinding: binding === 'require',
  };
}

function addImplied(options: Options): void {
  const ssl = options.get('ssl');

  if (ssl !== undefined && !options.has('sslmode')) {
    options.set(
      'sslmode',
      MODES_BY_SSL[oneOf('ssl', ssl, ['true', '1', 'false', '0', 'no-verify']) as 'true'],
    );
  } else if (ssl !== undefined && ['disable', 'allow', 'prefer'].includes(options.get('sslmode') ?? '')) {
    throw urlRefusal('It has both ssl and sslmode. Keep sslmode.');
  }

  for (const [name, variable] of Object.entries(VARIABLES)) {
    const value = process.env[variable];
    if (value && !options.has(name)) options.set(name, value);
  }

  const rootFile = join(homedir(), '.postgresql', 'root.crt');
  if (!options.has('sslmode')) options.set('sslmode', defaultMode(options));
  if (!options.has('sslrootcert') && existsSync(rootFile)) options.set('sslrootcert', rootFile);
}

/** Whoever names a certificate means TLS, so that never falls back to clear text. */
function defaultMode(options: Options): string {
  const namesCertificate = ['sslrootcert', 'sslcert', 'sslkey'].some((name) => options.has(name));

  return namesCertificate || options.get('sslnegotiation') === 'direct' ? 'verify-full' : 'prefer';
}

function milliseconds(options: Options, name: string): number | undefined {
  const seconds = options.get(name);
  if (seconds === undefined) return undefined;
  if (!/^\d{1,6}$/.test(seconds)) throw urlRefusal(`Its option ${name} takes a whole number of seconds.`);

  return Number(seconds) * 1000;
}

function tlsChoices(options: Options): (ConnectionOptions | false)[] {
  const mode = oneOf('sslmode', options.get('sslmode') ?? '', SSL_MODES);
  const trustsSystem = options.get('sslrootcert') === 'system';
  if (trustsSystem && mode !== 'verify-full')
    throw urlRefusal('sslrootcert=system needs sslmode=verify-full.');
  if (mode === 'disable') return [false];

  const file = (name: string): string | undefined => readOptionFile(name, options.get(name));
  const ca = trustsSystem ? undefined : file('sslrootcert');
  const version = options.get('ssl_min_protocol_version');
  // Anyone can get a certificate from a public authority, so without one's own the name is always checked.
  const checksName = mode === 'verify-full' || (mode === 'verify-ca' && ca === undefined);

  const tls: ConnectionOptions = {
    ca,
    cert: file('sslcert'),
    key: file('sslkey'),
    crl: file('sslcrl'),
    passphrase: options.get('sslpassword'),
    rejectUnauthorized: checksName || (ca !== undefined && mode !== 'no-verify'),
    ...(!checksName && { checkServerIdentity: () => undefined }),
    ...(version && { minVersion: oneOf('ssl_min_protocol_version', version, TLS_VERSIONS) }),
  };

  if (mode === 'allow') return [false, tls];

  return mode === 'prefer' ? [tls, false] : [tls];
}
