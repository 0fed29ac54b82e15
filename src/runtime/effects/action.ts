import { CountersignError } from '../../errors.ts';
import type { Intent } from '../../machine/step-data.ts';
import type { Core } from '../../orchestrator/core.ts';
import type { Effect } from './effect.ts';

export function actionEffect(_core: Core, intent: Extract<Intent, { type: 'action' }>): Effect {
  throw new CountersignError('unprocessable', `This runtime has no action "${intent.action}".`);
}
