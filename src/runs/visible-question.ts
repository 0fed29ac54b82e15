import type { Parts } from '../core.ts';
import { recordsFor } from '../core.ts';
import type { Question } from '../machine/question.ts';
import type { Entry } from '../machine/run.ts';
import type { User } from '../store/users.ts';
import { type OpenRun, questionOf } from './open-run.ts';

/** The entry's question, with only those candidates that still exist and that the user may read. */
export async function questionFor(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  open: OpenRun,
  entry: Entry,
): Promise<Question | undefined> {
  const question = questionOf(open, entry);
  const [first] = question?.candidates ?? [];
  if (!question?.candidates || !first) return question;

  const readable = await recordsFor(core, user).readable(first.collection, question.options ?? []);
  const { answer } = question.suggested ?? {};

  return {
    ...question,
    candidates: question.candidates.filter(({ id }) => readable.has(id)),
    options: question.options?.filter((id) => readable.has(id)),
    suggested: { answer: answer !== undefined && readable.has(answer) ? answer : undefined },
  };
}
