// The script of a share that was downloaded as one HTML file.
import { createRoot } from "react-dom/client";
import { SharedView } from "./SharedView";
import "./base.css";
import "./viewer.css";

createRoot(document.getElementById("root")!).render(
  <main className="page wide">
    <SharedView json={document.getElementById("share")!.textContent} />
  </main>,
);
