import type { Core } from '../../core.ts';
import type { Writer } from '../../data/records.ts';
import type { Line, Person } from '../../definition/test-case.ts';
import type { Values } from '../../definition/value.ts';
import { readFormAs } from '../../forms/read.ts';
import type { Plan } from '../../machine/run.ts';
import { admitRecord } from '../../runs/admission.ts';
import type { User } from '../../store/users.ts';
import { onRolledBackData, Rehearsal } from '../rehearsal.ts';
import { Clock } from './clock.ts';
import { Script } from './script.ts';
import type { Stagehand } from './stagehand.ts';
import { ScriptedOutside } from './stand-ins.ts';
import type { Walk } from './walk.ts';

export interface Scenario {
  plan: Plan;
  user: User;
  record?: string;
  inputs?: Values;
  script?: Line[];
}

export interface Sandbox {
  core: Core;
  clock: Clock;
  /** For `given` and `expect`. */
  rows: Writer;
}

/** A clock of its own, and data whose every write is rolled back when `work` ends. */
export function inSandbox<Result>(
  core: Core,
  startsAt: number,
  stagehand: Stagehand,
  work: (sandbox: Sandbox) => Promise<Result>,
): Promise<Result> {
  const clock = new Clock(startsAt);

  return onRolledBackData({ ...core, now: clock.now }, (sandboxed, impersonate) =>
    work({ core: sandboxed, clock, rows: stagehand(impersonate) }),
  );
}

/** Throws what a trigger would be told of the record and the inputs. */
export async function beginWalk(
  { core, clock, rows }: Sandbox,
  { plan, user, record, inputs: given, script: lines = [] }: Scenario,
): Promise<Walk> {
  const inputs = await readFormAs(core, { user, takesSamples: true }, plan.workflow.inputs, given);
  const recordId = await admitRecord(core, { user }, plan, record);
  const script = new Script(lines);
  const outside = new ScriptedOutside(script);
  let people = 0;

  function somebody(person: Person = {}): User {
    people += 1;

    return { ...user, id: -people, email: `person${people}@example.com`, ...person };
  }

  return {
    rehearsal: new Rehearsal(core, { plan, user, recordId, inputs }, outside),
    script,
    outside,
    clock,
    rows,
    somebody,
  };
}
