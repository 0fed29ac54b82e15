import { isDeepStrictEqual } from 'node:util';
import { AuditFailure, type AuthoredLogEntry, type LogEntry } from '../audit/log.ts';
import type { Core } from '../core.ts';
import type { Call } from '../effects/call.ts';
import type { Announcing, Settlement } from '../effects/effect.ts';
import { isOutage, retryDuringOutage } from '../effects/outages.ts';
import { CountersignError } from '../errors.ts';
import { holdFiles } from '../forms/files.ts';
import { currentEntry } from '../machine/run.ts';
import { undoIn } from '../machine/undo.ts';
import { announceCommitted, prepareSave, type Save, send } from '../runs/commit.ts';
import { findEventFor } from '../runs/events.ts';
import { move, type OpenRun } from '../runs/open-run.ts';
import { handlesGuarded } from '../runs/run-sight.ts';
import { findAnnouncementOfRun } from '../store/effects.ts';
import { listReplacedRecords } from '../store/replaced-records.ts';
import type { Preconditions } from '../store/run-saves.ts';
import { findRun, type Run } from '../store/runs.ts';
import type { ChainResult, Transaction } from '../store/sql.ts';
import { findUserIfActive, type User } from '../store/users.ts';
import { isDirect } from '../tasks/request.ts';
import { isStillEntitled } from '../tasks/task.ts';
import { type Acting, Execution, type Outside } from './execution.ts';

/** The run was aborted or given to another runtime: whatever this claim has not committed is void. */
export class Superseded extends Error {}

/** More work for a save's transaction. */
type Further = (transaction: Transaction, ids: ChainResult) => Promise<void>;

/** A run in a runtime's hands. It is committed before an effect, and when it parks or ends. */
export class Claim extends Execution {
  readonly canPause = true;
  readonly outside: Outside = {
    hasModel: true,
    findEvent: (digest) => findEventFor(this.core.store, this.open, digest),
    holdFiles: (files) =>
      this.core.store.transaction((transaction) => holdFiles(transaction, files, this.open.run.id)),
    fileAccess: () => ({ userIds: [], runId: this.open.run.id }),
    isEntitled: (userId, task) => isStillEntitled(this.core, userId, task),
    findReplaced: (rows, since) => listReplacedRecords(this.core.store, rows, since, this.open.run.id),
  };
  /** The run just after its last effect or commit. Nothing since has left this process, so it can go back there. */
  #checkpoint: OpenRun;
  #owedEntries: AuthoredLogEntry[] = [];
  #announced: (AuthoredLogEntry & { id?: number }) | undefined;
  /** Each commit checks that this is still how the user stands, which saves a read before every step. */
  #user: User | undefined;

  constructor(core: Core, open: OpenRun, user?: User) {
    super(core, open);
    this.#checkpoint = open;
    this.#user = user;
  }

  async acting({ recheck = false } = {}): Promise<Acting> {
    if (recheck || !this.#user) this.#user = await this.#findUser();

    const { approverWhoWrites, open } = this;
    const user =
      approverWhoWrites === undefined
        ? this.#user
        : await findUserIfActive(this.core.store, approverWhoWrites, null);
    const routeOfRequest = approverWhoWrites === undefined && !isDirect(open) ? 'proposal' : 'direct';
    const undo = open.plan.request && undoIn(open.data);
    const isOnlyAsking = approverWhoWrites === undefined && undo?.approvers.length === 0;
    if (user && undo) return this.actingAs(user, isOnlyAsking ? 'undo' : 'workflow');
    if (user) return this.actingAs(user, open.plan.request ? routeOfRequest : 'workflow');

    throw new CountersignError(
      'forbidden',
      'The user that this run acts as is disabled, or their token was revoked.',
    );
  }

  read<Result>(work: () => Promise<Result>): Promise<Result> {
    return retryDuringOutage(work);
  }

  report({ message, cause, code, status }: CountersignError): void {
    const { core, open } = this;
    const runId = open.run.id;

    // A refusal can quote what was refused. An outage or a fault does not.
    if (status < 500 && handlesGuarded(core.settings, open, this.entry))
      core.log.warn({ runId, code }, 'A step that handles a masked value failed. The run has its error.');
    else core.log.warn({ err: cause, runId }, `A step failed: ${message}`);
  }

  route(call: Call): Call {
    return call;
  }

  /** If this fails, the claim is as it was. */
  async announce(logEntry: LogEntry, alongside?: Announcing): Promise<void> {
    const announced = move(this.open, { type: 'began-effect' }, this.core.now());
    const pending: AuthoredLogEntry = {
      author: this.author,
      logEntry: { ...logEntry, status: 'pending', runId: announced.run.id },
    };
    const name = `entry${this.#owedEntries.length}`;

    const further: Further | undefined =
      alongside && ((transaction, ids) => alongside(transaction, Number(ids[name])));

    this.#announced = { ...pending, id: (await this.#save(announced, [pending], true, further))[name] };
  }

  /** The outcome's entry goes into the next commit. */
  async settle(settlement: Settlement): Promise<void> {
    const runId = this.open.run.id;
    const { id, logEntry, author = this.author } = this.#announced ?? {};
    const pending =
      id !== undefined && logEntry
        ? { ...logEntry, id }
        : await retryDuringOutage(() => findAnnouncementOfRun(this.core.store, runId));

    if (pending) {
      const { action, label, id: outcomeOf } = pending;
      this.#owedEntries.push({ author, logEntry: { action, label, ...settlement, outcomeOf, runId } });
    }
    this.#checkpoint = this.open;
  }

  async commit(): Promise<void> {
    const { run } = this.open;
    const { phase } = currentEntry(run);
    // An abort must not bury an outcome that nobody knows: a person has to look first.
    if (phase === 'unknown') this.open = { ...this.open, run: { ...run, abortRequested: false } };

    await this.#save(this.open, [], run.state !== 'aborted' && phase !== 'unknown');
  }

  #findUser(): Promise<User | undefined> {
    const { actingUserId, tokenId } = this.open.run;

    return findUserIfActive(this.core.store, actingUserId, tokenId);
  }

  async #save(
    moved: OpenRun,
    entries: AuthoredLogEntry[],
    yieldsToOthers: boolean,
    further?: Further,
  ): Promise<ChainResult> {
    let preconditions: Preconditions = yieldsToOthers ? { noAbortRequested: true, actingAs: this.#user } : {};

    for (;;) {
      const save = await retryDuringOutage(() =>
        prepareSave(this.core, moved, [...this.#owedEntries, ...entries], preconditions),
      );
      const ids = await this.#send(save, further);

      if (ids) {
        this.open = save.saved;
        this.#checkpoint = save.saved;
        this.#owedEntries = [];
        announceCommitted(this.core, save.saved);

        return ids;
      }

      await this.#followWhatChanged();
      // The user is as before, and only spelled otherwise in the store.
      preconditions = { noAbortRequested: true };
    }
  }

  /** An outcome that is known must outlive a short outage of the store, and a commit whose answer was lost. */
  async #send(save: Save, further?: Further): Promise<ChainResult | undefined> {
    let tries = 0;
    const ids = await retryDuringOutage(
      () => {
        tries += 1;

        if (!further) return send(this.core, this.core.store, save);

        return this.core.store.transaction(async (transaction) => {
          const saved = await send(this.core, transaction, save);
          if (saved) await further(transaction, saved);

          return saved;
        });
      },
      // A refused announcement just fails its step. A refused outcome would be lost, and a full disk may pass.
      (error) => (error instanceof AuditFailure ? this.#owedEntries.length > 0 : isOutage(error)),
    );
    if (ids || tries === 1) return ids;

    const { epoch, state, lockedBy } = save.saved.run;
    const stored = await this.#findRun();
    const hasLanded =
      stored?.epoch === epoch && stored.state === state && (state !== 'held' || stored.lockedBy === lockedBy);

    return hasLanded ? {} : undefined;
  }

  #findRun(): Promise<Run | undefined> {
    return retryDuringOutage(() => findRun(this.core.store, this.open.run.id));
  }

  /** A save was turned down. Returns only if nothing has changed that matters. */
  async #followWhatChanged(): Promise<void> {
    const stored = await this.#findRun();
    if (stored?.epoch !== this.open.run.epoch) throw new Superseded();

    if (stored.abortRequested) {
      const checkpoint = { ...this.#checkpoint, run: { ...this.#checkpoint.run, abortRequested: true } };
      const isInFlight = currentEntry(checkpoint.run).phase === 'performing';

      this.rewindTo(isInFlight ? checkpoint : move(checkpoint, { type: 'aborted' }, this.core.now()));
    }

    const user = await retryDuringOutage(() => this.#findUser());
    if (isDeepStrictEqual(user, this.#user)) return;

    this.#user = user;
    this.rewindTo(this.#checkpoint);
  }
}
