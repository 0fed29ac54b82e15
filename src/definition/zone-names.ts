/** Such as IST, which is Indian, Irish and Israeli time, or EST, which never has summer time. */
const ABBREVIATION = /^(?!(UTC|GMT|UCT|[CEMW]ET)$)[A-Z]{3}$/i;
/** Etc/GMT+2 is two hours behind UTC. */
const REVERSED_OFFSET = /^(Etc\/)?GMT[+-]0*[1-9]/i;

export function isAmbiguousZone(name: string): boolean {
  return ABBREVIATION.test(name) || REVERSED_OFFSET.test(name);
}

/**
 * The zone's name in the IANA database, unless it is often meant as another. An offset such as +02:00 is none:
 * PostgreSQL would read it as its opposite.
 */
export function zoneNamed(name: string): string | undefined {
  if (isAmbiguousZone(name)) return undefined;

  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();

    return /^[A-Z]/.test(timeZone) ? timeZone : undefined;
  } catch {
    return undefined;
  }
}
