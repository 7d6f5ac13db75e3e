import type { Metadata } from "next";
import { MANUAL_PAGES, readManualPage } from "@/lib/server/manual";
import { Dashboard, page } from "../../pages";

export const metadata: Metadata = { title: "Manual" };

export default page<{ name: string }>("browse", async ({ actor, params }) => {
  const html = await readManualPage(params.name);
  return (
    <Dashboard actor={actor}>
      <div className="manual">
        <nav aria-label="Manual">
          {[...MANUAL_PAGES].map(([name, title]) => (
            <a key={name} href={`/manual/${name}`} aria-current={name === params.name ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <article dangerouslySetInnerHTML={{ __html: html }} />
      </div>
    </Dashboard>
  );
});
