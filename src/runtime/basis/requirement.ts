import type { Records } from '../../data/records.ts';
import { requirementOf } from '../../definition/asides.ts';
import type { Use } from '../../definition/cel/compile.ts';
import { exactUsesOf } from '../../definition/cel/row-uses.ts';
import { holds, render, type Scope } from '../../definition/expression.ts';
import { Unmet } from '../../effects/outcome.ts';
import type { Reading } from '../../machine/readings.ts';
import { scopeFor, usesIn } from '../scope.ts';
import { namedBy, resultOf } from '../step-results.ts';
import { StepView } from '../step-view.ts';
import { isWorthReturning } from './enough.ts';
import { rederive, withRun } from './rederive.ts';
import { differencesOf, lookAgain } from './today.ts';

/** Where the results that the step's `require` names came from, as those values were when they were read. */
export function readingsRequiredBy(view: StepView): Reading[] {
  const requirement = requirementOf(view.step);
  const uses = requirement ? exactUsesOf(requirement.that) : [];
  const sources = namedBy(uses, 'steps')() ? [...view.results.values()] : [];

  return sources.flatMap((source) =>
    namedBy(uses, 'steps', source.stepName)() ? resultOf(view, source, uses, {}).readings : [],
  );
}

/**
 * Reads afresh all that the step's `require` names, however indirectly, and throws unless it is true. Where that takes
 * an earlier step another way, it cannot be said yet: the answer is then the values that have changed.
 */
export async function meetRequirement(view: StepView, records: Records): Promise<Reading[]> {
  const requirement = requirementOf(view.step);
  if (!requirement) return [];

  const { situation, entry, subject } = view;
  const acting = { ...view.acting, records };
  const inside = new StepView(situation, acting, entry);
  // In a transaction this locks the record, so that it waits for any other program that has.
  if (subject) await records.get(subject.collection, subject.id, { fields: [] });

  const required = readingsRequiredBy(view);
  const changed = differencesOf(required, await lookAgain(view, required, records)).map(
    ({ expected }) => expected,
  );
  const { open, divergences } =
    changed.length > 0 ? await rederive(inside, changed, true) : { open: view.open, divergences: [] };
  if (divergences.some((divergence) => isWorthReturning(view, divergence))) return changed;

  const afresh = new StepView(withRun(situation, open), acting, entry);
  async function scopeOf(uses: Use[]): Promise<Scope> {
    const isOfRecord = ([variable]: Use): boolean => variable === 'record';
    const { scope } = await scopeFor(
      afresh,
      uses.filter((use) => !isOfRecord(use)),
    );

    return { ...scope, record: (await scopeFor(inside, uses.filter(isOfRecord))).scope.record };
  }

  const { that, message } = requirement;
  if (holds(that, await scopeOf(exactUsesOf(that)))) return [];

  const sentence = message && String(render(message, await scopeOf(usesIn(message))) ?? '');
  throw new Unmet(sentence, [...inside.sources, ...afresh.sources]);
}
