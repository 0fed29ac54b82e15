import type { StepOf } from '../workflow.ts';
import { describe, type Element, moddle, refusal } from './model.ts';
import { editedText, forXml } from './saved.ts';
import { CANNOT_IMPORT } from './supported.ts';

type Wait = StepOf<'wait'>;

const ISO_DURATION = /^P(?:T(\d+)([HMS])|(\d+)([DW]))$/;

function formal(body: string | undefined): Element | undefined {
  return body === undefined ? undefined : moddle.create('bpmn:FormalExpression', { body: forXml(body) });
}

/** `3d` is `P3D`, and `3h` is `PT3H`. */
function toIso(duration: string): string {
  return `${/[dw]$/.test(duration) ? 'P' : 'PT'}${duration.toUpperCase()}`;
}

export function timerOf(step: Wait, id: string): Element {
  return moddle.create('bpmn:TimerEventDefinition', {
    id,
    timeDuration: formal(step.for && toIso(step.for)),
    timeDate: formal(step.until),
  });
}

function durationIn(element: Element, { timeDuration }: Element): string | undefined {
  if (!timeDuration) return undefined;

  const iso = timeDuration.body?.trim() ?? '';
  const parts = ISO_DURATION.exec(iso);
  if (parts) return parts.slice(1).join('').toLowerCase();

  throw refusal(CANNOT_IMPORT, [
    `${describe(element)}, whose duration is not one number and unit, such as P3D or PT2H`,
  ]);
}

/** The step with the time or the event that its element now shows. */
export function withEditedWait(element: Element, step: Wait): Wait {
  const [definition = element] = element.eventDefinitions ?? [];
  if (definition.messageRef) return { ...step, event: editedText(definition.messageRef.name, step.event) };
  if (definition.$type !== 'bpmn:TimerEventDefinition') return step;

  return {
    ...step,
    for: durationIn(element, definition),
    until: editedText(definition.timeDate?.body, step.until),
  };
}
