import { h } from "../../vendor/preact.js";
import { Curtained } from "./curtain.js";
import { DiaryPage } from "./diary.js";
import { ExamPage } from "./exam.js";
import { translated } from "./frame.js";
import { GalleryPage } from "./gallery.js";
import { HomePage } from "./home.js";
import { FamilyPage, ParentsPage } from "./parents.js";
import { SettingsPage } from "./settings.js";

/** @type {import("../page").AppPage} */
export const calculator = {
  name: "calculator",
  title: "Calculator",
  authors: "Vadim Grepan, whose pictures were by Alexey Darvin",
  summary: "Mental arithmetic for children of 7 to 9. Each right answer lifts the curtain off a picture.",
  Emblem: () => h(Curtained, { name: "fox", lifted: 0.74 }),
  screens: {
    "": translated(HomePage),
    exam: translated(ExamPage),
    gallery: translated(GalleryPage),
    parents: translated(ParentsPage),
    settings: translated(SettingsPage),
    diary: translated(DiaryPage),
    family: translated(FamilyPage),
  },
  links: { "Do some sums": "", "For parents": "parents" },
};
