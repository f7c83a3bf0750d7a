// All that has to do with listings. It is loaded when it is first needed, since playing needs none of it.

import { Desk } from "../desk/desk";
import { loadText } from "../engine/text";
import { Workshop } from "../reading/workshop";
import type { Works } from "../store/works";
import "../styles/desk.css";
import "../styles/listing.css";
import "../styles/pages.css";

export { Proofreading } from "../desk/proofreading";
export { draftOfProgram, emptyDraft } from "../engine/text";
export { launchOf } from "../reading/workshop";
export { showShare } from "../share/dialog";

export async function furnish(works: Works): Promise<{ workshop: Workshop; desk: Desk }> {
  await loadText();
  const workshop = new Workshop(works);
  return { workshop, desk: new Desk(works, workshop) };
}
