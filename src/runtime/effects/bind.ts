import type { Core } from '../../core/core.ts';
import type { Intent } from '../../machine/step-data.ts';
import { actionEffect } from './action.ts';
import { connectorEffect } from './connector.ts';
import type { Effect } from './effect.ts';
import { updateEffect } from './update.ts';

export function effectOf(core: Core, intent: Intent): Effect {
  switch (intent.type) {
    case 'update':
      return updateEffect(core, intent);
    case 'action':
      return actionEffect(core, intent);
    case 'connector':
      return connectorEffect(core, intent);
  }
}
