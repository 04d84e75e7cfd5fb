import { ToggleGroup } from "radix-ui";
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId, useState } from "react";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  children: ReactElement<{ id?: string; "aria-describedby"?: string }>;
}

export function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="stack tight field">
      <label className="field-label" htmlFor={id}>
        {label}
      </label>
      {cloneElement(children, { id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p className="soft small" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

type Controlled<Tag extends "input" | "textarea" | "select", T> = Omit<ComponentProps<Tag>, "value" | "onChange"> & {
  value: T;
  onChange: (value: T) => void;
};

export function Input({ onChange, ...rest }: Controlled<"input", string>): ReactNode {
  return <input className="input" autoComplete="off" onChange={(e) => onChange(e.target.value)} {...rest} />;
}

/** A number that can be typed through, as from "" and "-" to "-0.5". */
export function NumberInput({ value, onChange, ...rest }: Controlled<"input", number>): ReactNode {
  const [typing, setTyping] = useState<string>();
  const type = (text: string): void => {
    setTyping(text);
    if (text) onChange(Number(text));
  };
  return (
    <Input
      className="input short"
      type="number"
      step="any"
      {...rest}
      value={typing ?? String(value)}
      onBlur={() => setTyping(undefined)}
      onChange={type}
    />
  );
}

export function TextArea({ onChange, ...rest }: Controlled<"textarea", string>): ReactNode {
  return <textarea className="input" rows={2} dir="auto" onChange={(e) => onChange(e.target.value)} {...rest} />;
}

interface CheckboxProps {
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

export function Checkbox({ onChange, children, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className="row">
      <input type="checkbox" onChange={(e) => onChange(e.target.checked)} {...rest} />
      <span className="grow">{children}</span>
    </label>
  );
}

export type Options<T> = readonly (readonly [value: T, label: string])[];

export function Select<T extends string | number>(props: Controlled<"select", T> & { options: Options<T> }): ReactNode {
  const { options, onChange, ...rest } = props;
  const choose = (index: number): void => {
    const option = options[index];
    if (option) onChange(option[0]);
  };
  return (
    <select className="input" onChange={(e) => choose(e.target.selectedIndex)} {...rest}>
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

interface TabsProps<T> {
  label: string;
  value: T;
  options: Options<T>;
  onChange: (value: T) => void;
}

export function Tabs<T extends string | number>({ label, value, options, onChange }: TabsProps<T>): ReactNode {
  return (
    <ToggleGroup.Root type="single" className="tabs" aria-label={label} value={String(value)}>
      {options.map(([option, text]) => (
        <ToggleGroup.Item key={option} value={String(option)} onClick={() => onChange(option)}>
          {text}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
