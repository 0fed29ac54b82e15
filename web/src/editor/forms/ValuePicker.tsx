import { Braces } from 'lucide-react';
import { createContext, type ReactNode, use } from 'react';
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

/** Sits at the right of a field, and gives the expression for what is picked. */
export function ValuePicker({ label, subjects, onPick }: Props): ReactNode {
  const ofStep = use(StepSubjects);

  return (
    <span className="value-picker" title="Pick a value">
      <Braces size={14} />
      <select
        aria-label={`Pick for ${label}`}
        value=""
        onChange={({ target }) => onPick(`\${{ ${target.value} }}`)}
      >
        <option value="">Pick a value…</option>
        <SubjectOptions subjects={[...(subjects ?? ofStep), ...CIRCUMSTANCES]} />
      </select>
    </span>
  );
}
