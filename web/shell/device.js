// Being the same person on another device.

import { useConfirm } from "../parts/confirm.js";
import { button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { OtherDevice } from "../parts/other-device.js";
import { devicePath, hostToken, isMyKey, joinPerson, signOthersOut } from "../parts/person.js";
import { Problem, useAttempt } from "../parts/requests.js";
import { navigate, useTitle } from "../parts/router.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

export function UseOnAnotherDevice() {
  const [isOpen, setOpen] = useState(false);
  const { error, attempt } = useAttempt();
  const { ask, dialog } = useConfirm();
  const signOut = () =>
    ask({
      title: "Sign the other devices out?",
      detail: "This link will stop working, and other devices will no longer find your things. You keep them all here.",
      yes: "Sign them out",
      onYes: () => attempt(() => signOthersOut().then(() => location.reload())),
    });
  const things = `your games, logs, viruses and family${hostToken() ? ", and can run this server's lab" : ""}`;
  const note = `Open it on your other device. Keep it to yourself: whoever opens it has ${things}.`;
  return [
    button("Use on another device", () => setOpen(true)),
    isOpen &&
      h(
        Dialog,
        { title: "Use on another device", onClose: () => setOpen(false) },
        h(
          "div",
          { class: "fields" },
          h(OtherDevice, { title: "Your link", path: devicePath(), note }),
          h(Problem, { error }),
          h("p", null, button("Sign the other devices out", signOut, { class: "link" })),
        ),
      ),
    dialog,
  ];
}

/** The screen that the link opens. It asks first, since whoever made the link would get this browser's things too. */
export function DevicePage() {
  useTitle("Use on this device");
  const key = location.hash.slice(1);
  const { error, busy, attempt } = useAttempt();
  const finish = () => navigate("/mine", { replace: true });
  useEffect(() => {
    if (isMyKey(key)) navigate("/mine", { replace: true });
  }, [key]);
  return h(
    "div",
    { class: "sheet" },
    h("h1", null, "Is this link from your own device?"),
    h(
      "p",
      null,
      "If so, both devices will have all your games, logs, viruses and family. Nothing here is replaced, except that the later of two drafts or settings is kept.",
    ),
    h("p", null, "If somebody else sent it, leave it: they would get your things too."),
    h(Problem, { error }),
    h(
      "div",
      { class: "buttons" },
      button("Yes, it is mine", () => attempt(() => joinPerson(key).then(finish)), {
        class: "primary",
        disabled: busy,
      }),
      button("No", finish),
    ),
  );
}
