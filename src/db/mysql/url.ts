import { connect, isIP } from 'node:net';
import type { PoolOptions, SslOptions } from 'mysql2/promise';
import { oneOf, readOptionFile, splitUrl, unescapedUrl, unknownOption, urlRefusal } from '../url.ts';

const DEFAULT_PORT = 3306;

/** From the weakest to the strictest. */
const MODES = ['disabled', 'preferred', 'required', 'verify_ca', 'verify_identity'] as const;
type Mode = (typeof MODES)[number];

/** How MySQL's own client, libpq, JDBC, Go's driver and Prisma ask for TLS. */
const MODES_BY_OPTION: Record<string, Record<string, Mode>> = {
  sslmode: {
    ...Object.fromEntries(MODES.map((mode) => [mode, mode])),
    disable: 'disabled',
    prefer: 'preferred',
    require: 'required',
    verify_full: 'verify_identity',
  },
  usessl: { true: 'required', false: 'disabled' },
  requiressl: { true: 'required', false: 'disabled' },
  verifyservercertificate: { true: 'verify_ca', false: 'disabled' },
  tls: { true: 'verify_identity', skip_verify: 'required', preferred: 'preferred', false: 'disabled' },
  sslaccept: { strict: 'verify_identity', accept_invalid_certs: 'required' },
};

const FILES: Record<string, 'ca' | 'cert' | 'key'> = {
  sslca: 'ca',
  sslrootcert: 'ca',
  sslcert: 'cert',
  sslkey: 'key',
};

/** The driver's other options would change how values are read, or how the pool is shared out. */
const LEFT_TO_DRIVER = [
  'allowPublicKeyRetrieval',
  'compress',
  'connectAttributes',
  'connectTimeout',
  'enableCleartextPlugin',
  'enableKeepAlive',
  'idleTimeout',
  'keepAliveInitialDelay',
  'localAddress',
  'maxAllowedPacket',
  'maxIdle',
  'password',
  'password2',
  'password3',
  'serverPublicKey',
  'socketPath',
  'ssl',
  'user',
];

const KNOWN = ['ssl-mode', 'ssl-ca', 'ssl-cert', 'ssl-key', 'charset', ...LEFT_TO_DRIVER];

/** The options to try, in this order: `PREFERRED`, the default, gives one with TLS and one without. */
export function readMysqlUrl(url: string): PoolOptions[] {
  const { address, options } = splitUrl(url);
  if (!URL.canParse(address) || /%(?![\da-f]{2})/i.test(address)) throw unescapedUrl();
  if (new URL(address).pathname.length <= 1) throw urlRefusal('It must end with the name of a database.');

  const uri = new URL(address);
  const files: SslOptions = {};
  const modes: Mode[] = [];

  for (const [name, value] of options) {
    const plain = name.toLowerCase().replace(/[-_]/g, '');
    const meanings = Object.hasOwn(MODES_BY_OPTION, plain) ? MODES_BY_OPTION[plain] : undefined;
    const file = Object.hasOwn(FILES, plain) ? FILES[plain] : undefined;

    if (meanings) {
      const word = oneOf(name, value.toLowerCase().replace('-', '_'), Object.keys(meanings));
      modes.push(meanings[word] ?? 'verify_identity');
    } else if (file) files[file] = readOptionFile(name, value);
    else if (name === 'ssl' && /^(true|1)$/.test(value)) modes.push('verify_identity');
    else if (name === 'charset') oneOf(name, value.toLowerCase(), ['utf8mb4', 'utf8']);
    else if (LEFT_TO_DRIVER.includes(name)) uri.searchParams.set(name, value);
    else throw unknownOption(name, KNOWN);
  }

  if (modes.length === 0 && Object.keys(files).length === 0) {
    const isSettled = uri.searchParams.has('ssl') || uri.searchParams.has('socketPath');

    return isSettled ? [{ uri: uri.href }] : attemptsFor(uri, 'preferred', files);
  }
  if (uri.searchParams.has('ssl')) throw urlRefusal('It has both ssl and another TLS option. Keep one.');

  const strictest = MODES.findLast((mode) => modes.includes(mode));

  return attemptsFor(uri, strictest ?? 'required', files);
}

function attemptsFor(uri: URL, mode: Mode, files: SslOptions): PoolOptions[] {
  const clear = { uri: uri.href };
  if (mode === 'disabled') return [clear];

  // Anyone can get a certificate from a public authority, so without one's own the name is always checked.
  const verifyIdentity = mode === 'verify_identity' || (mode === 'verify_ca' && !files.ca);
  const ssl = { ...files, verifyIdentity, rejectUnauthorized: verifyIdentity || files.ca !== undefined };
  const secure = { ...clear, ssl, ...(verifyIdentity && namedSocket(uri)) };

  return mode === 'preferred' ? [secure, clear] : [secure];
}

/** For an IP address, the driver tells Node no host, and Node would check the certificate against `localhost`. */
function namedSocket({ hostname, port, searchParams }: URL): Pick<PoolOptions, 'stream'> {
  const host = hostname.replace(/^\[|\]$/g, '');
  if (!isIP(host) || searchParams.has('socketPath')) return {};

  const localAddress = searchParams.get('localAddress') ?? undefined;
  const options = { host, port: Number(port) || DEFAULT_PORT, localAddress, noDelay: true, keepAlive: true };

  return { stream: () => Object.assign(connect(options), { _host: host }) };
}
