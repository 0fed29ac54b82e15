import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { addUser, createToken } from '../../access/accounts.ts';
import { createLog } from '../../app.ts';
import { COMMAND_LINE } from '../../audit/log.ts';
import type { Core, Parts } from '../../core.ts';
import { packaged } from '../../package.ts';
import { serve } from '../../serve.ts';

const EXAMPLE = packaged('examples/demo/');

interface Mailer {
  url: string;
  close(): void;
}

export interface Company {
  core: Core;
  dir: string;
  adminId: number;
  tokens: Record<'admin' | 'manager' | 'assistant' | 'webhook', string>;
  stop(): Promise<void>;
}

async function defaultExportOf<Export>(file: string): Promise<Export> {
  return (await import(new URL(file, EXAMPLE).href)).default;
}

async function addPeople(
  core: Parts<'settings' | 'store' | 'activity' | 'now'>,
): Promise<Pick<Company, 'adminId' | 'tokens'>> {
  const member = { team: 'operations', tags: {} };
  const admin = await addUser(core, COMMAND_LINE, {
    ...member,
    email: 'admin@example.com',
    level: 'admin',
    role: 'admin',
  });
  const agent = await addUser(core, COMMAND_LINE, {
    ...member,
    email: 'support@example.com',
    level: 'user',
    role: 'support',
  });
  const manager = await addUser(core, COMMAND_LINE, {
    ...member,
    email: 'manager@example.com',
    level: 'user',
    role: 'manager',
  });

  return {
    adminId: admin.id,
    tokens: {
      admin: (await createToken(core, COMMAND_LINE, { userId: admin.id, kind: 'api', name: 'Demo' })).secret,
      manager: (await createToken(core, COMMAND_LINE, { userId: manager.id, kind: 'api', name: 'Demo' }))
        .secret,
      assistant: (
        await createToken(core, COMMAND_LINE, { userId: agent.id, kind: 'assistant', name: 'Demo assistant' })
      ).secret,
      webhook: (
        await createToken(core, COMMAND_LINE, { userId: agent.id, kind: 'webhook', name: 'Risk engine' })
      ).secret,
    },
  };
}

/** Serves a throwaway copy of examples/demo, with sample data and newly generated credentials. */
export async function openSampleCompany(port: number): Promise<Company> {
  const dir = mkdtempSync(join(tmpdir(), 'countersign-demo-'));
  process.once('exit', () => rmSync(dir, { recursive: true, force: true }));
  cpSync(EXAMPLE, dir, { recursive: true });

  const shop = new Database(join(dir, 'shop.db'));
  shop.pragma('journal_mode = WAL');
  (await defaultExportOf<(database: Database.Database) => void>('seed.mjs'))(shop);
  shop.close();

  const mailer = await (await defaultExportOf<() => Promise<Mailer>>('mailer.mjs'))();

  try {
    const log = createLog({ COUNTERSIGN_LOG_LEVEL: 'warn' });
    const { core, stop } = await serve({
      dir,
      port,
      host: '127.0.0.1',
      runtime: true,
      env: { MAILER_URL: mailer.url },
      log,
    });

    return { core, dir, ...(await addPeople(core)), stop: () => stop().finally(mailer.close) };
  } catch (error) {
    mailer.close();
    throw error;
  }
}
