import { hash, randomUUID } from 'node:crypto';
import type { Project } from '../config/project.ts';
import type { Parts } from '../core.ts';
import {
  deleteHolders,
  isHeldSince,
  listFileSets,
  noteFileSetPublished,
  noteHolder,
} from '../store/file-sets.ts';
import { lock } from '../store/migrate.ts';
import { LEASE_MS } from '../store/runtimes.ts';
import type { Transaction } from '../store/sql.ts';
import { faultsOfFiles } from './faulty-files.ts';
import { publishFiles } from './publish-files.ts';

type Needs = Parts<'settings' | 'store' | 'database' | 'actions' | 'activity' | 'plans' | 'log' | 'now'>;

/**
 * Publishes a server's workflow files. A set of them that has been published before is older than the one that was
 * published last, and waits for as long as a server with that one is alive. So a rolling deploy publishes once,
 * forwards or back.
 */
export class FileKeeper {
  readonly #id = randomUUID();
  readonly #digest: string;
  /** `unchecked`: a database was down, so some files may have been held back for no fault of theirs. */
  #state: 'waiting' | 'unchecked' | 'published' = 'waiting';
  /** When it last saw a live server with the later files. */
  #outrankedAt: number | undefined;

  constructor(
    private readonly core: Needs,
    private readonly project: Project,
  ) {
    const contents = project.workflowFiles.map(({ file, workflow }) => [file, workflow]);
    this.#digest = hash('sha256', JSON.stringify(contents), 'base64url');
  }

  /** A SQLite store has one server, and so needs no word from it. */
  get #hasReplicas(): boolean {
    return this.core.store.dialect === 'postgres';
  }

  /** At the start, and then at each heartbeat. */
  async attend(): Promise<void> {
    const { store, database, now } = this.core;
    const isChecked = !database.catalog().unread?.length;
    const isDue = this.#state === 'waiting' || (this.#state === 'unchecked' && isChecked);
    const faults = isDue ? await faultsOfFiles(this.core, this.project) : undefined;
    if (!faults && !this.#hasReplicas) return;

    const state = await store.transaction(async (transaction) => {
      if (faults) await lock(transaction, 'workflows');
      if (this.#hasReplicas) await noteHolder(transaction, this.#id, this.#digest, now());
      if (!faults || !(await this.#isItsTurn(transaction))) return this.#state;

      await publishFiles(this.core, transaction, this.project.workflowFiles, faults);
      await noteFileSetPublished(transaction, this.#digest);

      return isChecked ? 'published' : 'unchecked';
    });
    this.#state = state;
  }

  signOff(): Promise<void> {
    const { store, now } = this.core;

    return store.transaction((transaction) => deleteHolders(transaction, this.#id, now() - LEASE_MS));
  }

  /** A server that is only being restarted is given a lease's time to come back. */
  async #isItsTurn(transaction: Transaction): Promise<boolean> {
    const now = this.core.now();
    const [latest, ...older] = await listFileSets(transaction);
    if (!this.#hasReplicas || latest === undefined || !older.includes(this.#digest)) return true;
    if (this.#state !== 'waiting') return false;
    if (!(await isHeldSince(transaction, latest, now - LEASE_MS)))
      return now - (this.#outrankedAt ?? 0) > LEASE_MS;

    if (this.#outrankedAt === undefined)
      this.core.log.warn(
        'The workflow files are older than those of a running server. They are published once it has stopped.',
      );
    this.#outrankedAt = now;

    return false;
  }
}
