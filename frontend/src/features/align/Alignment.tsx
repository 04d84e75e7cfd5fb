import { LoaderCircle, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useData } from "../../api/queries";
import { useJobFailure, useLiveJob } from "../../api/state";
import type { AlignReport, Criterion, Job, Version } from "../../api/types";
import { JobProgress } from "../../components/JobProgress";
import { Kappa } from "../../components/Kappa";
import { TrustBadge } from "../../components/Trust";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { decimal } from "../../ui/format";
import { Failure, Notice } from "../../ui/Notice";
import { ChangeLine } from "./Comparison";
import { DesignDiff } from "./DesignDiff";
import { Leans } from "./Leans";
import { Steps } from "./Steps";
import "./alignment.css";

type Ref = NonNullable<AlignReport["best"]>;

function useAlignment({ id }: Criterion): { job?: Job; report?: AlignReport; proposed?: Ref } {
  const job = useLiveJob(`align:${id}`);
  const { data } = useData("align/report", { id });
  // Until a job has begun, the stored report is the last one's.
  const report = job?.state === "queued" ? undefined : data;
  return { job, report, proposed: job || report?.decided ? undefined : report?.to };
}

function bestSoFar(report?: AlignReport): string {
  const kappa = report?.steps.findLast(({ kept }) => kept)?.kappa;
  return kappa === undefined ? "" : `Best so far: kappa ${decimal(kappa)} in cross-validation.`;
}

/** Shows that an alignment is under way, or has a version to propose. */
export function AlignmentBanner({ criterion, onOpen }: { criterion: Criterion; onOpen: () => void }): ReactNode {
  const { job, report, proposed } = useAlignment(criterion);
  if (!job && !proposed) return null;
  return (
    <div className="row alignment-banner tone-accent">
      {job ? <LoaderCircle className="spin" /> : <Sparkles />}
      <span className="grow clip">
        {proposed
          ? `Aligning has made version ${proposed.version} of “${proposed.evaluator}”.`
          : `Aligning. ${bestSoFar(report)}`}
      </span>
      <Button onClick={onOpen}>{job ? "Watch" : "Review it"}</Button>
    </div>
  );
}

interface AlignmentDialogProps {
  criterion: Criterion;
  onShow: (evaluator: number) => void;
  onClose: () => void;
}

export function AlignmentDialog({ criterion, onShow, onClose }: AlignmentDialogProps): ReactNode {
  const { job, report, proposed } = useAlignment(criterion);
  const failure = useJobFailure(`align:${criterion.id}`);
  const decide = useAction("align/decide", { showsError: true });
  const made = report?.to ?? report?.best;
  const leave = (to?: Ref): void => {
    if (to) onShow(to.evaluator_id);
    onClose();
  };
  const answer = (accept: boolean): void =>
    decide.mutate({ criterion_id: criterion.id, accept }, { onSuccess: () => leave(accept ? proposed : undefined) });
  return (
    <Dialog title={`Aligning “${criterion.name}”`} size="sheet" onClose={onClose}>
      <div className="panes">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <div className="dialog-body stack loose scroll grow" tabIndex={0}>
          {failure && <Notice tone="bad">{failure}</Notice>}
          <h2 role="status">
            {report?.summary || (job ? bestSoFar(report) || "Starting…" : "It stopped before the end.")}
          </h2>
          {report?.warnings.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
          {made && !job && <Outcome from={report?.to && report.from} to={made} />}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <div className="dialog-body alignment-steps scroll" tabIndex={0}>
          {report && report.steps.length > 0 && <Steps report={report} />}
        </div>
      </div>
      <div className="dialog-foot stack">
        <Failure error={decide.error} />
        {job ? (
          <JobProgress job={job} />
        ) : (
          <div className="row">
            <span className="grow soft">
              {proposed && failure
                ? "It has not been measured on the test split. Align again to finish."
                : proposed && "You can edit it afterwards, or go back at any time."}
            </span>
            {proposed && <Button onClick={() => answer(false)}>Keep what I have</Button>}
            <Button
              look={proposed && failure ? "plain" : "primary"}
              busy={decide.isPending}
              onClick={() => (proposed ? answer(true) : leave(report?.best))}
            >
              {proposed ? (failure ? "Accept unchecked" : "Accept") : "Done"}
            </Button>
          </div>
        )}
      </div>
    </Dialog>
  );
}

function useVersion(ref?: Ref): Version | undefined {
  const { data } = useData("evaluators/versions", { id: ref?.evaluator_id ?? 0 }, { enabled: ref !== undefined });
  return data?.find(({ id }) => id === ref?.version_id);
}

function Outcome({ from, to }: { from?: Ref; to: Ref }): ReactNode {
  const [before, after] = [useVersion(from), useVersion(to)];
  const { data: change } = useData(
    "versions/compare",
    { from: from?.version_id ?? 0, to: to.version_id },
    { enabled: from !== undefined },
  );
  return (
    <>
      <div className="alignment-figures">
        {from && <OnTest title="Before" version={from} />}
        <OnTest title={from ? "After" : to.evaluator} version={to} />
      </div>
      {change && <ChangeLine title="Test split" change={change.test} />}
      {before && after?.judge && (
        <section className="stack">
          <h3>What changed</h3>
          <DesignDiff from={before} to={after} />
        </section>
      )}
      {after?.fit && <Leans version={after.id} />}
    </>
  );
}

function OnTest({ title, version }: { title: string; version: Ref }): ReactNode {
  const { data } = useData("agreement", { version_id: version.version_id, split: "test" });
  return (
    <section className="card stack tight" aria-label={title}>
      <div className="row">
        <span className="eyebrow grow clip">{title}</span>
        {data && <TrustBadge trust={data.trust} />}
      </div>
      {data && <Kappa result={data} large />}
    </section>
  );
}
