import { ListFilter } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useCatalog } from "../api/state";
import type { Filter } from "../api/types";
import { Button } from "../ui/Button";
import { Input, Select } from "../ui/Field";
import { filterFields } from "./fields";

export function AddFilter({ label = "Filter", onAdd }: { label?: string; onAdd: (filter: Filter) => void }): ReactNode {
  const fields = filterFields(useCatalog());
  const [open, setOpen] = useState(false);
  const [[fieldAt, testAt], setChoice] = useState<[number, number]>([0, 0]);
  const [typed, setTyped] = useState("");
  const tests = fields[fieldAt]?.tests ?? [];
  const test = tests[testAt];
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button icon={ListFilter}>{label}</Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="floating padded"
          aria-label="Add a filter"
          align="start"
          sideOffset={4}
          collisionPadding={8}
        >
          <form
            className="stack add-filter"
            onSubmit={(event) => {
              event.preventDefault();
              // It may be inside a dialog's form, which would be sent too.
              event.stopPropagation();
              if (test) onAdd(test.filter(typed));
              setOpen(false);
              setTyped("");
            }}
          >
            <Select
              aria-label="Field"
              value={fieldAt}
              options={fields.map(({ name }, i) => [i, name])}
              onChange={(i) => setChoice([i, 0])}
            />
            <Select
              aria-label="Test"
              value={testAt}
              options={tests.map(({ name }, i) => [i, name])}
              onChange={(i) => setChoice([fieldAt, i])}
            />
            {test?.needs && (
              <Input aria-label="Value" required type={test.needs} step="any" value={typed} onChange={setTyped} />
            )}
            <Button type="submit" look="primary">
              Add filter
            </Button>
          </form>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
