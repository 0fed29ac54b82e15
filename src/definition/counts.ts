/** "1,050". Ids and the values of records are never written so. */
export function countInDigits(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${countInDigits(count)} ${count === 1 ? one : many}`;
}
