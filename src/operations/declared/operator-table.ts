interface Described {
  type: string;
  operators: string[];
}

/** For a model: the operators by type, and on a field only where they differ from those of its type. */
export function withOperatorsOnce(fields: Described[]): {
  fields: object[];
  operators: Record<string, string[]>;
} {
  const operators = Object.fromEntries(fields.toReversed().map((field) => [field.type, field.operators]));

  return {
    fields: fields.map(({ operators: own, ...field }) =>
      String(own) === String(operators[field.type]) ? field : { ...field, operators: own },
    ),
    operators,
  };
}
