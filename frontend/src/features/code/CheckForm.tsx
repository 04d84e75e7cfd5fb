import type { ReactNode } from "react";
import type { Code, CodeTemplate, Value } from "../../api/types";
import { Checkbox, Field, Input, Select, TextArea } from "../../ui/Field";
import { Notice } from "../../ui/Notice";

type Check = NonNullable<Code["check"]>;

interface CheckFormProps {
  template: CodeTemplate;
  check: Check;
  problem?: string;
  onChange: (check: Check) => void;
}

/** A ready-made check's settings. They are kept as typed, and read when the check runs. */
export function CheckForm({ template, check, problem, onChange }: CheckFormProps): ReactNode {
  return (
    <>
      <div className="check-form stack scroll grow">
        <p className="soft">{template.summary}</p>
        {template.settings.map((setting) => (
          <Setting
            key={setting.name}
            setting={setting}
            value={check.settings?.[setting.name] ?? setting.default}
            onChange={(value) => onChange({ ...check, settings: { ...check.settings, [setting.name]: value } })}
          />
        ))}
      </div>
      {problem && <Notice tone="bad">{problem}</Notice>}
    </>
  );
}

interface SettingProps {
  setting: CodeTemplate["settings"][number];
  value: Value;
  onChange: (value: Value) => void;
}

function Setting({ setting: { label, hint, type, choices = [] }, value, onChange }: SettingProps): ReactNode {
  if (type === "flag") {
    return (
      <Checkbox checked={value === true} onChange={onChange}>
        {label}
      </Checkbox>
    );
  }
  const text =
    typeof value === "string" ? value : Array.isArray(value) ? value.join("\n") : JSON.stringify(value, null, 2);
  return (
    <Field label={label} hint={hint}>
      {type === "choice" ? (
        <Select value={text} options={choices.map((choice) => [choice, choice])} onChange={onChange} />
      ) : type === "lines" || type === "json" ? (
        <TextArea
          spellCheck={false}
          data-type={type}
          rows={Math.min(8, text.split("\n").length + 1)}
          value={text}
          onChange={onChange}
        />
      ) : (
        <Input spellCheck={false} data-type={type} value={text} onChange={onChange} />
      )}
    </Field>
  );
}
