import { Link } from "@tanstack/react-router";
import { Activity, CalendarX, KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useAppState } from "../../api/state";
import type { LiveStatus } from "../../api/types";
import { Button } from "../../ui/Button";
import { day } from "../../ui/format";
import { Empty } from "../../ui/Page";
import type { View } from "./view";

/** Says how to send traffic, or how to see what there is. */
export function NoTraffic({ status, view }: { status: LiveStatus; view: View }): ReactNode {
  const { preferences, window: inWindow } = useAppState();
  if (status.latest) {
    const widen = (): void => view.change({ span: "year", where: [], period: undefined });
    return (
      <Empty icon={CalendarX} title="No traffic matches" actions={<Button onClick={widen}>Show the last year</Button>}>
        {`The latest record is of ${day(status.latest)}.`}
      </Empty>
    );
  }
  const address = inWindow ? `http://${preferences.api_address || "127.0.0.1:7702"}` : location.origin;
  return (
    <div className="no-traffic stack">
      <Empty
        icon={Activity}
        title="See how your product does with real users"
        actions={
          <Link className="button primary" to="/settings" hash="api">
            <KeyRound />
            {inWindow && !preferences.api_address ? "Make a key, and choose an address" : "Make a key"}
          </Link>
        }
      >
        Your application records what its model said. Assize scores a sample with your evaluators, and shows when
        quality moves. Send it with the Python or JavaScript client, OpenTelemetry, Freeplay's SDK, or plain HTTP.
      </Empty>
      <pre className="code">
        {`curl ${address}/v1/records -H "Authorization: Bearer $KEY" \\
  --json '{"records": [{"id": "1", "inputs": {"question": "Hi"}, "output": "Hello"}]}'`}
      </pre>
    </div>
  );
}
