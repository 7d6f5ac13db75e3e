import type { Metadata } from "next";
import Link from "next/link";
import { ShareEditor } from "@/components/share/ShareEditor";
import { queryString } from "@/components/viewer/state";
import { requireRun } from "@/lib/server/runs";
import { shareSchema, sharesAreOn } from "@/lib/server/shares";
import { Dashboard, page } from "../../../pages";

export const metadata: Metadata = { title: "Share" };

export default page<{ id: string }>("edit", async ({ actor, params, search, query }) => {
  const { id } = await requireRun(actor, params.id);
  const scope = query(shareSchema.pick({ finding: true, resource: true }));
  const linksAreOn = await sharesAreOn();
  return (
    <Dashboard actor={actor}>
      <div className="actions between">
        <h1>
          Share{" "}
          {scope.finding !== undefined ? "a finding" : scope.resource !== undefined ? "a resource" : "the whole run"}
        </h1>
        <Link prefetch={false} href={`/runs/${id}${queryString(scope)}`}>
          Back to the run
        </Link>
      </div>
      <ShareEditor
        runId={id}
        scope={scope}
        linksAreOn={linksAreOn}
        startsWithBugReport={search.view === "bug-report"}
      />
    </Dashboard>
  );
});
