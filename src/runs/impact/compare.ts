import { isDeepStrictEqual } from 'node:util';
import type { DIFFERENCES } from '../../definition/differences.ts';
import { titleOf } from '../../definition/graph.ts';
import { ownPartOf } from './evaluate-step.ts';
import type { Passage, Trace } from './retrace.ts';

export interface Difference {
  kind: (typeof DIFFERENCES)[number];
  /** It quotes no value of a record. */
  message: string;
}

function titled({ step }: Passage): string {
  return `"${titleOf(step)}"`;
}

function people(count: number): string {
  return count === 1 ? '1 person' : `${count} people`;
}

/** By place and lap, so that a step is compared with itself. */
function keyed(passages: Passage[]): Map<string, Passage> {
  const laps = new Map<string, number>();

  return new Map(
    passages.map((passage) => {
      const lap = laps.get(passage.place) ?? 0;
      laps.set(passage.place, lap + 1);

      return [`${passage.place} ${lap}`, passage];
    }),
  );
}

function compareWay(before: Passage[], after: Passage[]): Difference[] {
  const at = before.findIndex(({ place }, index) => place !== after[index]?.place);
  const [old, next] = [before, after].map((passages) => passages[at < 0 ? before.length : at]);
  if (!old && !next) return [];

  const instead = old && next ? `come to ${titled(next)} in place of ${titled(old)}` : undefined;
  const way = instead ?? (next ? `gone on to ${titled(next)}` : `stopped before ${titled(old as Passage)}`);

  return [{ kind: 'another-way', message: `It would have ${way}.` }];
}

function comparePeople(before: Passage[], after: Passage[]): Difference[] {
  const [old = [], next = []] = [before, after].map((passages) =>
    passages.flatMap(({ asked }) => (asked?.count ? asked : [])),
  );
  const [was = 0, is = 0] = [old, next].map((all) => all.reduce((total, { count }) => total + count, 0));
  if (was !== is)
    return [
      {
        kind: is < was ? 'fewer-people' : 'more-people',
        message: `It would have needed ${people(is)} in place of ${was}.`,
      },
    ];

  const spelt = (all: unknown[]): string =>
    all
      .map((each) => JSON.stringify(each))
      .sort()
      .join();

  return spelt(old) === spelt(next)
    ? []
    : [{ kind: 'other-people', message: 'It would have been put to other people.' }];
}

function cannotTell(because: string): Difference {
  return { kind: 'cannot-tell', message: `It cannot be told, since ${because}.` };
}

/** What is not known of a step makes no difference as long as the step is written as it was. */
function compareStep(old: Passage | undefined, next: Passage | undefined): Difference[] {
  const passage = (next ?? old) as Passage;
  const isUnknown = (key: 'asked' | 'effect'): boolean =>
    [old, next].some((each) => each && each[key] === undefined);
  const lack = cannotTell(`it lacks a value that ${titled(passage)} reads`);
  if (isUnknown('asked') && !isDeepStrictEqual(old?.step.approval, next?.step.approval)) return [lack];
  if (!old || !next) return [];
  if (isUnknown('effect')) return isDeepStrictEqual(ownPartOf(old.step), ownPartOf(next.step)) ? [] : [lack];

  return isDeepStrictEqual(old.effect, next.effect)
    ? []
    : [{ kind: 'other-values', message: `${titled(passage)} would have written or sent something else.` }];
}

/** How one run goes under two versions. */
export function compareTraces(before: Trace, after: Trace): Difference[] {
  const [old, next] = [keyed(before.passages), keyed(after.passages)];
  const [lastOld, lastNext] = [before, after].map(({ passages }) => passages.at(-1)?.step);
  const isLostAlike = before.lostBecause === after.lostBecause && isDeepStrictEqual(lastOld, lastNext);
  const lost = isLostAlike ? undefined : (after.lostBecause ?? before.lostBecause);
  if (lost) return [cannotTell(lost)];

  const ofSteps = [...new Set([...old.keys(), ...next.keys()])].flatMap((key) =>
    compareStep(old.get(key), next.get(key)),
  );
  const isCounted = !ofSteps.some(({ kind }) => kind === 'cannot-tell');
  const all = [
    ...(isCounted ? comparePeople(before.passages, after.passages) : []),
    ...compareWay(before.passages, after.passages),
    ...ofSteps,
  ];

  return [...new Map(all.map((each) => [each.message, each])).values()];
}
