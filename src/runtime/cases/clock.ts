/** Stands still unless it is moved. */
export class Clock {
  constructor(private time: number) {}

  readonly now = (): number => this.time;

  moveTo(time: number): void {
    this.time = Math.max(this.time, time);
  }
}
