import { Braces } from 'lucide-react';
import { createContext, type KeyboardEvent, type ReactNode, use } from 'react';
import { CIRCUMSTANCES, type Subject } from '../model/subjects.ts';

/** What the step whose form is shown can read. */
export const StepSubjects = createContext<Subject[]>([]);

export function SubjectOptions({ subjects }: { subjects: Subject[] }): ReactNode {
  return [...new Set(subjects.map(({ group }) => group))].map((group) => (
    <optgroup key={group} label={group}>
      {subjects
        .filter((each) => each.group === group)
        .map(({ expression, name }) => (
          <option key={expression} value={expression}>
            {name}
          </option>
        ))}
    </optgroup>
  ));
}

interface Props {
  label: string;
  /** Default: the step's. */
  subjects?: Subject[];
  onPick(template: string): void;
}

/** On a list that is closed, an arrow would pick the first value unseen. */
function openOnArrow(event: KeyboardEvent<HTMLSelectElement>): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;

  event.preventDefault();
  event.currentTarget.showPicker?.();
}

/** Sits at the right of a field, and gives the expression for what is picked. */
export function ValuePicker({ label, subjects, onPick }: Props): ReactNode {
  const ofStep = use(StepSubjects);

  return (
    <span className="value-picker" title="Pick a value">
      <Braces size={14} />
      <select
        aria-label={`Pick for ${label}`}
        value=""
        onKeyDown={openOnArrow}
        onChange={({ target }) => onPick(`\${{ ${target.value} }}`)}
      >
        <option value="">Pick a value…</option>
        <SubjectOptions subjects={[...(subjects ?? ofStep), ...CIRCUMSTANCES]} />
      </select>
    </span>
  );
}

/** The props of a field whose text may hold values: what is picked goes at its end. */
export function withPicker(label: string, text: string | undefined, onChange: (text: string) => void) {
  return {
    label,
    rightSection: <ValuePicker label={label} onPick={(picked) => onChange(`${text ?? ''}${picked}`)} />,
  };
}
