import type { Step } from '../../definition/workflow.ts';
import type { Call } from '../../effects/call.ts';
import type { CallIntent } from '../../machine/step-data.ts';
import type { Decision } from '../decision.ts';
import type { StepContext } from '../step-context.ts';

/** The runtime's half of a kind of step. */
export interface Runner<Own extends Step> {
  decide(context: StepContext, step: Own): Promise<Decision>;
  /** Set if `decide` puts its own question. Otherwise a step that needs a person is plainly confirmed first. */
  asksItself?: true;
  /** How the calls that it decides on are made. */
  planCall?: (context: StepContext, intent: CallIntent) => Call | Promise<Call>;
}
