import type { Changes, Field } from '../form.js';

/** Options whose names are longer than this in all do not fit side by side. */
const MAX_SEGMENTED_LETTERS = 22;

interface Props<Kind> {
  field: Extract<Field, { kind: Kind }>;
  set: (value: Changes[string]) => void;
}

function Choice({ field: { key, label, value, options }, set }: Props<'choice'>) {
  if (options.join('').length > MAX_SEGMENTED_LETTERS) {
    return (
      <div class="field">
        <label for={key}>{label}</label>
        <select
          id={key}
          value={value}
          onChange={(event) => {
            set(event.currentTarget.value);
          }}
        >
          {options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      </div>
    );
  }
  return (
    <div class="field" role="radiogroup" aria-label={label}>
      <span>{label}</span>
      <div class="segments">
        {options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={key}
              checked={option === value}
              onChange={() => {
                set(option);
              }}
            />
            {option}
          </label>
        ))}
      </div>
    </div>
  );
}

function Slider({ field: { key, label, value, min, max, step, unit }, set }: Props<'number'>) {
  return (
    <div class="field slider">
      <label for={key}>{label}</label>
      <input
        type="range"
        id={key}
        {...{ min, max, step, value }}
        onInput={(event) => {
          set(event.currentTarget.value);
        }}
      />
      <span aria-hidden>
        {value}
        {unit}
      </span>
    </div>
  );
}

function Control({ field, set }: Props<Field['kind']>) {
  switch (field.kind) {
    case 'heading':
      return <h2>{field.label}</h2>;
    case 'choice':
      return <Choice field={field} set={set} />;
    case 'number':
      return <Slider field={field} set={set} />;
    case 'flag':
      return (
        <label class="field">
          <span>{field.label}</span>
          <input
            type="checkbox"
            checked={field.value}
            onChange={() => {
              set(!field.value);
            }}
          />
        </label>
      );
    case 'list':
      return (
        <button
          onClick={() => {
            set('');
          }}
        >
          {field.label}
        </button>
      );
  }
}

export function Controls({
  fields,
  change,
}: {
  fields: Field[];
  change: (changes: Changes) => void;
}) {
  return (
    <>
      {fields.map((field) => (
        <Control
          key={field.key}
          field={field}
          set={(value) => {
            change({ [field.key]: value });
          }}
        />
      ))}
    </>
  );
}
