import { Archive, ArchiveRestore, Ellipsis, Gauge, Pencil, ShieldCheck, Split } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Criterion, Evaluator } from "../../api/types";
import { hasKappa } from "../../components/rubric";
import { IconButton } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Field, Input } from "../../ui/Field";
import { Menu, MenuItem, MenuLine } from "../../ui/Menu";
import { ModelsDialog } from "./ModelsDialog";
import { SplitDialog } from "./SplitDialog";
import { TrustDialog } from "./TrustDialog";

export function More({ criterion, evaluator }: { criterion: Criterion; evaluator?: Evaluator }): ReactNode {
  const archived = useCatalog().evaluators.filter((e) => e.archived && e.criterion_id === criterion.id);
  const [name, setName] = useState<string | null>(null);
  const [tool, setTool] = useState<"models" | "split" | "trust">();
  const close = (): void => setTool(undefined);
  const edit = useAction("evaluators/edit");
  const rename = useAction("evaluators/edit", { showsError: true });
  if (!evaluator && archived.length === 0) return null;
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="More" />}>
        {evaluator && (
          <>
            {evaluator.in_use.judge && hasKappa(criterion) && (
              <MenuItem icon={Gauge} onSelect={() => setTool("models")}>
                Compare models…
              </MenuItem>
            )}
            {evaluator.in_use.judge && (
              <MenuItem icon={Split} onSelect={() => setTool("split")}>
                Split the criterion…
              </MenuItem>
            )}
            {!criterion.measure && (
              <>
                <MenuItem icon={ShieldCheck} onSelect={() => setTool("trust")}>
                  Terms of trust…
                </MenuItem>
                <MenuLine />
              </>
            )}
            <MenuItem icon={Pencil} onSelect={() => setName(evaluator.name)}>{`Rename “${evaluator.name}”…`}</MenuItem>
            <MenuItem
              icon={Archive}
              onSelect={() => edit.mutate({ id: evaluator.id, archived: true })}
            >{`Archive “${evaluator.name}”`}</MenuItem>
          </>
        )}
        {archived.map(({ id, name }) => (
          <MenuItem
            key={id}
            icon={ArchiveRestore}
            onSelect={() => edit.mutate({ id, archived: false })}
          >{`Restore “${name}”`}</MenuItem>
        ))}
      </Menu>
      {evaluator && tool === "models" && <ModelsDialog evaluator={evaluator} onClose={close} />}
      {evaluator && tool === "split" && <SplitDialog criterion={criterion} evaluator={evaluator} onClose={close} />}
      {evaluator && tool === "trust" && <TrustDialog criterion={criterion} evaluator={evaluator} onClose={close} />}
      {evaluator && name !== null && (
        <FormDialog
          title="Rename evaluator"
          submit="Rename"
          action={rename}
          onSubmit={() => rename.mutate({ id: evaluator.id, name }, { onSuccess: () => setName(null) })}
          onClose={() => setName(null)}
        >
          <Field label="Name">
            <Input data-first value={name} onChange={setName} />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
