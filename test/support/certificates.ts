import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { giveToServers } from './throwaway-server.mjs';

/** A private authority, a certificate from it for 127.0.0.1 alone, and an authority that has signed nothing. */
export function makeCertificates() {
  const dir = mkdtempSync(join(tmpdir(), 'countersign-tls-'));
  chmodSync(dir, 0o755);

  function make(name: string, more = ''): string {
    const request = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=${name} -keyout ${name}.key -out ${name}.crt`;
    execFileSync('openssl', `${request} ${more}`.trim().split(' '), { cwd: dir, stdio: 'ignore' });

    return join(dir, `${name}.crt`);
  }

  const made = {
    authority: make('authority'),
    stranger: make('stranger'),
    certificate: make(
      'server',
      '-CA authority.crt -CAkey authority.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE',
    ),
    key: join(dir, 'server.key'),
    remove: () => rmSync(dir, { recursive: true, force: true }),
  };
  giveToServers(made.key);

  return made;
}
