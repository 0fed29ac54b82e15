import { CountersignError } from '../../errors.ts';
import { addNote, recordAsTopic, runAsTopic, type Topic } from '../../runs/notes.ts';
import { listNotes, type Note } from '../../store/notes.ts';
import { beginningOf } from '../../tasks/present-row.ts';
import type * as declared from '../declared/notes.ts';
import type { Handlers, Request } from '../handler.ts';
import { isoTime, visiblePage } from '../views/page.ts';
import { type People, peopleOf } from '../views/run.ts';

function topicOf(
  { core, actor }: Request,
  { runId, collectionName, recordId }: { runId?: number; collectionName?: string; recordId?: string },
): Promise<Topic> {
  if (runId !== undefined && collectionName === undefined && recordId === undefined)
    return runAsTopic(core, actor, runId);
  if (runId === undefined && collectionName !== undefined && recordId !== undefined)
    return recordAsTopic(core, actor, collectionName, recordId);

  throw new CountersignError('invalid_input', 'Give either runId, or collectionName and recordId.');
}

async function viewOf(note: Note, people: People) {
  return { ...note, by: await people(note.userId), createdAt: isoTime(note.createdAt) };
}

export const noteHandlers: Handlers<keyof typeof declared> = {
  async addNote(request, { text, ...given }) {
    const { core, actor } = request;
    const { note, told } = await addNote(core, actor, await topicOf(request, given), text);
    core.signals.refreshPages();

    return { ...(await viewOf(note, peopleOf(core))), told };
  },

  async listNotes(request, input) {
    const { core } = request;
    const topic = await topicOf(request, input);
    const record = { collection: topic.collection, id: topic.recordId };
    const beginning = topic.runId === null ? await beginningOf(core, record) : undefined;
    const people = peopleOf(core);

    return visiblePage(
      input,
      (beforeId, limit) => listNotes(core.store, topic, { after: beginning?.at, beforeId, limit }),
      (notes) => Promise.all(notes.map((note) => viewOf(note, people))),
    );
  },
};
