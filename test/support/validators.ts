/** Gives MCP clients one compiled check for each distinct schema. By itself, every client compiles its own. */
export function sharedValidators(compiler) {
  const compiled = new Map();

  return {
    getValidator(schema: object) {
      const key = JSON.stringify(schema);
      if (!compiled.has(key)) compiled.set(key, compiler.getValidator(schema));

      return compiled.get(key);
    },
  };
}
