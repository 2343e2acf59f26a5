import { migrateLocalStorage, oldHostToken } from "./first-release.js";
import { dropRepeatedPresses } from "./parts/gestures.js";
import { identify } from "./parts/person.js";
import { messageOf, Problem } from "./parts/requests.js";
import { h, render } from "./vendor/preact.js";

async function start() {
  dropRepeatedPresses();
  if (!(await identify(oldHostToken()))) return;
  migrateLocalStorage();
  // Some modules read the person's values as they load.
  const { App } = await import("./shell/app.js");
  render(h(App, null), document.body);
}

start().catch((error) => render(h("main", null, h(Problem, { error: messageOf(error) })), document.body));
