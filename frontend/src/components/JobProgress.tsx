import { Play, X } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "../api/queries";
import type { Job } from "../api/types";
import { IconButton } from "../ui/Button";
import { count, duration, whole } from "../ui/format";

export const finished = ({ progress }: Job): number => progress.scored + progress.reused + progress.errors;

function standing(job: Job): string {
  const { step, total, errors, seconds_left } = job.progress;
  if (job.state === "queued") return "Waiting its turn";
  return [
    job.state === "interrupted" && "Interrupted",
    step,
    total > 0 ? `${whole(finished(job))} of ${whole(total)}` : !step && "Starting",
    errors > 0 && count(errors, "error"),
    seconds_left !== undefined && `${duration(seconds_left)} left`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function JobProgress({ job }: { job: Job }): ReactNode {
  const cancel = useAction("jobs/cancel");
  const resume = useAction("jobs/resume");
  return (
    <div className="stack tight small">
      <div className="row">
        <span className="grow two-lines answer" title={job.title}>
          {job.title}
        </span>
        {job.state === "interrupted" && (
          <IconButton icon={Play} label="Resume" onClick={() => resume.mutate({ id: job.id })} />
        )}
        <IconButton icon={X} label="Cancel the job" onClick={() => cancel.mutate({ id: job.id })} />
      </div>
      <progress aria-label={job.title} value={finished(job)} max={job.progress.total || 1} />
      <span className="soft figures">{standing(job)}</span>
    </div>
  );
}
