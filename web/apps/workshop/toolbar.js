// What can be done with the rules as they stand. Each such use keeps them as a version.

import { addGame } from "../../api.js";
import { copyAddress, fairAddress, printAddress } from "../../games/links.js";
import { button } from "../../parts/controls.js";
import { Copyable } from "../../parts/copyable.js";
import { Dialog } from "../../parts/dialog.js";
import { download, fileStem } from "../../parts/files.js";
import { OnlyHere } from "../../parts/other-device.js";
import { sharedAddress } from "../../parts/person.js";
import { Problem, useAttempt } from "../../parts/requests.js";
import { navigateAfter } from "../../parts/router.js";
import { openRoom } from "../../room/seat-tokens.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { titleOf } from "./designs.js";
import { OpenFile } from "./start.js";
import { Versions } from "./versions.js";

/** @param {{ session: import("./session.js").Session, saver: import("./designs.js").Saver, onRestore: (text: string) => void }} props */
export function Toolbar({ session, saver, onRestore }) {
  const { error, attempt } = useAttempt();
  const [shared, setShared] = useState("");
  const [showsVersions, setShowsVersions] = useState(false);
  const title = titleOf(session.text);

  /** @type {(label: string, use: (game: string) => unknown, style?: string) => import("../../vendor/preact").ComponentChild} */
  const using = (label, use, style) => {
    const publish = async () => {
      const screen = document.querySelector("main");
      saver.endVersion();
      const { name } = await addGame(session.text);
      if (screen?.isConnected) await use(name);
    };
    return button(label, () => attempt(publish), { class: style, disabled: !session.outcome?.game });
  };
  /** @type {(address: (game: string) => string) => (game: string) => Promise<void>} */
  const going = (address) => (game) => navigateAfter(async () => address(game));
  const save = () => {
    saver.endVersion();
    download(new Blob([session.text]), `${fileStem(title)}.game`);
  };

  return h(
    "div",
    { class: "toolbar" },
    h("h1", null, title),
    h(
      "div",
      { class: "buttons" },
      using("Is it fair?", going(fairAddress), "primary"),
      using("Invite a friend", (game) => openRoom({ game, options: {}, players: [] })),
      using(
        "New game",
        going((game) => `/new/${game}`),
      ),
      using("Share", setShared),
      using("Print", (game) => location.assign(printAddress(game))),
      button("Versions", () => setShowsVersions(true)),
      h(OpenFile, { label: "Open…" }),
      button("Download", save),
    ),
    h(Problem, { error }),
    shared && h(Dialog, { title: "Share these rules", onClose: () => setShared("") }, h(Links, { game: shared })),
    showsVersions &&
      h(
        Dialog,
        { title: "Versions", onClose: () => setShowsVersions(false) },
        h(Versions, {
          id: saver.id,
          current: session.text,
          onRestore: (text) => {
            setShowsVersions(false);
            onRestore(text);
          },
        }),
      ),
  );
}

/** @param {{ game: string }} props */
function Links({ game }) {
  const link = sharedAddress(`/new/${game}`);
  return h(
    "div",
    { class: "fields" },
    h(Copyable, { title: "Link to play it", text: link, rows: 2 }),
    h(Copyable, { title: "Link to copy its rules", text: sharedAddress(copyAddress(game)), rows: 2 }),
    h("small", null, "Both are to the rules as they now stand. After a change, share them again."),
    h(OnlyHere, { link }),
  );
}
