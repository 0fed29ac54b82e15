import { isDeepStrictEqual } from 'node:util';
import { CountersignError } from '../errors.ts';
import type { Answer, Vote } from '../machine/question.ts';
import type { StepData } from '../machine/step-data.ts';
import type { User } from '../store/users.ts';

/** The votes once this one is cast. Votes count together only for one and the same answer. */
export function withVote({ votes = [], answer }: StepData, user: User, given: Answer, at: number): Vote[] {
  const agrees =
    answer?.answer === given.answer && isDeepStrictEqual(answer?.values ?? {}, given.values ?? {});
  const standing = agrees ? votes : [];
  if (standing.some(({ userId }) => userId === user.id))
    throw new CountersignError('conflict', 'You have already agreed. This step needs somebody else too.');

  return [...standing, { userId: user.id, email: user.email, at, comment: given.comment }];
}
