import { normalEmail } from '../access/accounts.ts';
import type { Actor } from '../access/actor.ts';
import { authorOf } from '../audit/log.ts';
import { type Core, recordsFor, runUrl } from '../core.ts';
import { idInPath } from '../definition/record-path.ts';
import { CountersignError } from '../errors.ts';
import { insertEmailFor } from '../notices/addressing.ts';
import { insertNote, type Note, type NoteSubject } from '../store/notes.ts';
import { listReaders, type Reader } from '../store/notice-emails.ts';
import type { User } from '../store/users.ts';
import { mayReadAll } from '../tasks/readable.ts';
import { isWithinReach, openRun } from './run-access.ts';

/** An `@` that begins a word, and the address after it, without the punctuation of the sentence. */
const MENTION = /(?<![\p{L}\p{N}@])@([^\s@]+@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+)/gu;

/** A run or a record that the caller may see. Whoever may see it may read and write its notes. */
export interface Topic extends NoteSubject {
  /** For a notice, so with no record values. */
  name: string;
  link: string;
  isOpenTo(user: User): Promise<boolean>;
}

export async function runAsTopic(core: Core, actor: Actor, runId: number): Promise<Topic> {
  const { run, plan } = await openRun(core, actor, runId);

  return {
    runId,
    collection: run.collection,
    recordId: run.recordId,
    name: `run ${runId} of "${plan.workflow.name}"`,
    link: runUrl(core, runId),
    isOpenTo: (user) => isWithinReach(core, { ...actor, user, channel: 'web' }, run),
  };
}

export async function recordAsTopic(
  core: Core,
  actor: Actor,
  collection: string,
  givenId: string,
): Promise<Topic> {
  const record = await recordsFor(core, actor.user).get(collection, givenId, { fields: [] });
  if (!record) throw new CountersignError('not_found', 'There is no such record that you can see.');

  const { id } = record;

  return {
    runId: null,
    collection,
    recordId: id,
    name: `a record of "${collection}"`,
    link: `${core.url()}/records/${encodeURIComponent(collection)}/${encodeURIComponent(idInPath(id))}`,
    isOpenTo: (user) => mayReadAll(core, user, [{ collection, id }]),
  };
}

/** Those whom the text names, who may read it, and whom an email can reach. */
async function peopleToTell(core: Core, author: User, topic: Topic, text: string): Promise<Reader[]> {
  const emails = [...text.matchAll(MENTION)].map(([, email = '']) => normalEmail(email));
  const readers: Reader[] = [];
  if (emails.length === 0 || !core.settings.email) return readers;

  for (const reader of await listReaders(core.store)) {
    const isNamed = emails.includes(reader.email) && reader.id !== author.id;
    if (isNamed && reader.noticeChoice !== 'none' && (await topic.isOpenTo(reader))) readers.push(reader);
  }

  return readers;
}

/** Neither the log nor an email gets the text, so erasing the note leaves nothing of it. */
export async function addNote(
  core: Core,
  actor: Actor,
  topic: Topic,
  text: string,
): Promise<{ note: Note; told: User[] }> {
  const { user, client } = actor;
  const { runId, collection, recordId, name, link } = topic;
  const told = await peopleToTell(core, user, topic, text);
  const notice = { text: `${user.email} mentioned you in a note on ${name}.`, link };
  const createdAt = core.now();

  return core.store.transaction(async (transaction) => {
    const note = await insertNote(transaction, { ...topic, userId: user.id, client, text, createdAt });
    await core.activity.write(transaction, authorOf(actor), {
      action: 'addNote',
      label: `left a note on ${name}`,
      runId: runId ?? undefined,
      ...(collection !== '' && { collectionName: collection, recordIds: [recordId] }),
    });
    for (const reader of told) await insertEmailFor(transaction, reader, notice, createdAt);

    return { note, told };
  });
}
