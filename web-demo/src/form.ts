export interface Named {
  /** The setting's name in the URL. */
  key: string;
  label: string;
  /** The setting changes only how a result is shown, so nothing is run again for it. */
  displayOnly?: boolean;
  /** The setting is changed on the picture itself, and needs no control. */
  hidden?: boolean;
}

interface Bounds {
  min: number;
  max: number;
  step: number;
  unit?: string;
}

export type Field =
  | { kind: 'heading'; key: string; label: string }
  | (Named & { kind: 'choice'; value: string; options: readonly string[] })
  | (Named & { kind: 'flag'; value: boolean })
  | (Named & Bounds & { kind: 'number'; value: number })
  | (Named & { kind: 'list'; value: number[] });

/** New values for some settings, by key. */
export type Changes = Record<string, string | number | boolean>;

export const clamp = (value: number, min: number, max: number) =>
  Math.min(max, Math.max(min, value));

/** Drops the digits that only floating point put there. */
export const tidy = (value: number) => Number(value.toFixed(4));

/**
 * Reads settings from a query string. Asking for a setting also declares its control, so a view
 * states each one once. A value that is missing or not allowed gives way to the initial one.
 */
export class Form {
  readonly fields: Field[] = [];
  /** The settings that were asked for and differ from their initial values. */
  readonly changed = new URLSearchParams();
  /** Those of them that affect the result. */
  readonly effective = new URLSearchParams();
  readonly #given: URLSearchParams;

  constructor(query: string) {
    this.#given = new URLSearchParams(query);
  }

  heading(label: string): void {
    this.fields.push({ kind: 'heading', key: label, label });
  }

  choice<const T extends string>(name: Named, options: readonly T[], initial = options[0]): T {
    const value = options.find((option) => option === this.#given.get(name.key)) ?? initial;
    this.#declare({ ...name, kind: 'choice', value, options }, initial);
    return value;
  }

  flag(name: Named, initial = false): boolean {
    const value = this.#given.get(name.key) === String(!initial) ? !initial : initial;
    this.#declare({ ...name, kind: 'flag', value }, initial);
    return value;
  }

  number(name: Named, bounds: Bounds, initial: number): number {
    const given = Number.parseFloat(this.#given.get(name.key) ?? '');
    const { min, max, step } = bounds;
    const value = Number.isFinite(given)
      ? tidy(clamp(Math.round(given / step) * step, min, max))
      : initial;
    this.#declare({ ...name, ...bounds, kind: 'number', value }, initial);
    return value;
  }

  /** Numbers from 0 to 1, gathered by dragging. The control is a button that clears them. */
  list(name: Named, maxLength: number): number[] {
    const given = this.#given.get(name.key)?.split('_', maxLength).map(Number.parseFloat) ?? [];
    const value = given.every((entry) => entry >= 0 && entry <= 1) ? given : [];
    this.#declare({ ...name, kind: 'list', value }, '', listText(value));
    return value;
  }

  #declare(
    field: Exclude<Field, { kind: 'heading' }>,
    initial: Changes[string],
    text = String(field.value),
  ): void {
    if (!field.hidden) this.fields.push(field);
    if (text === String(initial)) return;
    this.changed.set(field.key, text);
    if (!field.displayOnly) this.effective.set(field.key, text);
  }
}

/** A list as the URL holds it. Unlike a comma, an underscore needs no escaping. */
export const listText = (list: readonly number[]) =>
  list.map((entry) => Number(entry.toFixed(3))).join('_');
