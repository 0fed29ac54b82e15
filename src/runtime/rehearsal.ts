import type { Core } from '../core/core.ts';
import type { Facts } from '../definition/value.ts';
import type { Plan } from '../machine/run.ts';
import { blankRun } from '../runs/new-run.ts';
import type { OpenRun } from '../runs/open-run.ts';
import { asStored } from '../store/runs.ts';
import { advance } from './advance.ts';
import { type Acting, Course } from './course.ts';

/** A run that is stored nowhere and logs nothing. Its caller gives it records whose writes are rolled back. */
class Rehearsal extends Course {
  readonly isRehearsal = true;

  constructor(
    core: Core,
    open: OpenRun,
    private readonly given: Acting,
  ) {
    super(core, open);
  }

  async acting(): Promise<Acting> {
    return this.given;
  }

  async announce(): Promise<void> {
    this.apply(this.entry, { type: 'began-effect' });
  }

  async settle(): Promise<void> {}

  async commit(): Promise<void> {}
}

/** The run where it stops: at its end, or where it needs a person, a pause or anything outside the database. */
export async function rehearse(
  core: Core,
  acting: Acting,
  { plan, recordId, inputs }: { plan: Plan; recordId: string; inputs: Facts },
): Promise<OpenRun> {
  const run = { ...blankRun(plan, acting.user, recordId, core.now()), id: 0 };
  const course = new Rehearsal(core, { ...asStored(run, { inputs, steps: {} }), plan }, acting);
  await advance(course);

  return course.open;
}
