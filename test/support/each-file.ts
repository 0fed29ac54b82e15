import { afterAll, vi } from 'vitest';
import { closeOpened } from '../data/databases.ts';
import { dropPostgresDatabases } from './postgres.ts';

afterAll(async () => {
  vi.unstubAllEnvs();
  await closeOpened();
  await dropPostgresDatabases();
});
