import { useMutation } from "@tanstack/react-query";
import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import type { Code, CodeDraft, CodeTemplate, Criterion } from "../../api/types";
import { Button } from "../../ui/Button";
import { Menu, MenuItem } from "../../ui/Menu";
import { canAnswer, suitedTo, written } from "./starter";

interface TemplateMenuProps {
  templates: CodeTemplate[];
  draft: CodeDraft;
  criterion?: Criterion;
  onChange: (code: Code) => void;
}

/** Turns a ready-made check into code, or puts starter code in the editor. */
export function TemplateMenu({ templates, draft: { code }, criterion, onChange }: TemplateMenuProps): ReactNode {
  const replace = useMutation({
    mutationFn: (write: () => Promise<Code>) => write(),
    onSuccess: (next) => {
      const before = { check: undefined, ...code };
      onChange(next);
      if (!code.check) toast("The code was replaced.", { action: { label: "Undo", onClick: () => onChange(before) } });
    },
  });
  const trigger = (
    <Button look="ghost">
      {code.check ? "Edit as code" : "Templates"}
      <ChevronDown />
    </Button>
  );
  if (code.check) {
    return (
      <Menu trigger={trigger}>
        <MenuItem onSelect={() => replace.mutate(() => written(code, code.check, "python"))}>Python</MenuItem>
        <MenuItem onSelect={() => replace.mutate(() => written(code, code.check, "javascript"))}>JavaScript</MenuItem>
      </Menu>
    );
  }
  const fits = ({ result }: CodeTemplate): boolean => !criterion || criterion.measure || canAnswer(criterion, result);
  return (
    <Menu trigger={trigger}>
      {templates.filter(fits).map((t) => (
        <MenuItem
          key={t.name}
          onSelect={() =>
            replace.mutate(() =>
              written(suitedTo({ ...code, result: t.result }, criterion, t), { name: t.name }, code.language),
            )
          }
        >
          {t.title}
        </MenuItem>
      ))}
    </Menu>
  );
}
