import { SHARING_WORDS } from "../../../parts/other-device.js";

/** @import { Grade } from "../messages.generated" */

export const english = {
  title: "Calculator",
  otherLanguage: "Русский",
  failed: "that did not work; try again",
  /**
   * What to say for an HTTP status, where the server's own words are in another language. 0 means no answer.
   * @type {Record<number, string>}
   */
  failures: {},

  tagline: "Do the sums, and lift the curtain!",
  yourName: "What is your name?",
  play: "Play",
  goOn: "Go on",
  again: "Play again",
  gallery: "Gallery",
  forParents: "For parents",
  help: "Help",
  back: "Back",
  close: "Close",
  sound: "Sound",
  /** @type {(won: number, all: number) => string} */
  won: (won, all) => `Pictures: ${won} of ${all}`,
  notYetWon: "Not won yet",

  /** @param {number} percent */
  curtain: (percent) => `A picture behind a curtain, ${percent}% open`,
  pad: "Numbers",
  erase: "Erase",
  check: "Check",
  next: "Next",
  typeFirst: "Type a number first",
  checking: "Checking…",
  lookFirst: "Wait! Here is a new sum.",
  examEnded: "This exam was ended in the parents' pages.",
  praise: ["Yes!", "Right!", "Well done!", "That's it!", "Great!"],
  comfort: [
    "Good try! We'll come back to it.",
    "A tricky one! Remember it for later.",
    "Never mind! You'll get it next time.",
  ],
  yourGrade: "Your grade",
  /** From a 2 to a 5. */
  verdicts: ["You kept going!", "Good work!", "Very good!", "Excellent!"],
  /** @param {Grade} result */
  score: ({ right, questions }) => `${right} of ${questions}`,
  atFirstTry: "Right at the first try",

  addChild: "Add a child",
  add: "Add",
  name: "Name",
  settings: "Settings",
  operations: "Operations",
  operation: { add: "Addition", subtract: "Subtraction", multiply: "Multiplication", divide: "Division" },
  mixed: "Tick several for a mixed exam.",
  questions: "Questions",
  range: "Numbers",
  ownRange: "Your own",
  from: "From",
  to: "To",
  rangeNote: "These are the numbers that are added or multiplied. So 15 − 8 and 56 ÷ 7 belong to 0–9.",
  tables: "Times tables",
  tablesNote: "For × and ÷. With none picked, all of the range is used.",
  over100: "Allow results over 100",
  save: "Save",
  /** @type {(field: string, min: number, max: number) => string} */
  badNumber: (field, min, max) => `“${field}” needs a whole number from ${min} to ${max}`,
  changedElsewhere:
    "Nothing was saved, because the settings had been changed elsewhere. The form now has those changes as well as yours. Check it, and save again. In force now:",
  endExam: "End the exam?",
  /** @param {string} name */
  endExamWarning: (name) => `${name} has an exam under way. New settings will end it, with no grade and no picture.`,
  saveAndEnd: "Save and end it",
  removeChild: "Remove this child",
  /** @param {string} name */
  removeChildWarning: (name) => `${name}'s settings, diary and gallery will be deleted for good.`,
  cancel: "Cancel",
  delete: "Delete",
  otherDevice: "Use on another device",
  familyLink: "Your family's link",
  familyNote:
    "Open it on the other device. It hands on this family alone, and anybody who has it can see and change its diaries.",
  copying: { copy: "Copy", copied: "Copied", selected: "Selected: now copy it" },
  sharing: SHARING_WORDS,
  leaveFamily: "Take this family off my list",
  hasLeft: "The family is off your list. Its diaries stay as they are.",
  comeBack: "Put it back",
  noFamily: "this link leads to no family; check that it is whole",

  diary: "Diary",
  emptyDiary: "No exam has been finished yet.",
  unfinished: "An unfinished exam",
  /** @type {(answered: number, all: number, missed: number) => string} */
  soFar: (answered, all, missed) => `Answered ${answered} of ${all}, and missed ${missed || "none"}.`,
  progress: "Progress",
  /** @param {number} count */
  chart: (count) => `Right at the first try, in the last ${count === 1 ? "exam" : `${count} exams`}`,
  chartKey: "The number on a bar is its grade, from 2 to 5. The best is 5.",
  oftenMissed: "Most often missed",
  oftenMissedNote: "Later exams ask these more often, until they come right.",
  /** @type {(missed: number, asked: number) => string} */
  missed: (missed, asked) => `missed ${missed} of ${asked}`,
  date: "Date",
  grade: "Grade",
  right: "Right",
  time: "Time",
  print: "Print",
  export: "Export as CSV",
  clearDiary: "Delete the diary",
  clearDiaryWarning: "Every grade and missed fact will be deleted for good. The gallery stays.",

  credit: "After Vadim Grepan's program, for which Alexey Darvin drew the pictures. Those here are our own.",
  helpTopics: [
    [
      "How to play",
      "Type the answer, and press the green button. Each right answer lifts the curtain. When it is all the way up, the picture is yours, and it hangs in your gallery.",
    ],
    [
      "If you make a mistake",
      "You will see the right answer, and the question will come back later. There is no hurry, and you can stop and go on another day.",
    ],
    [
      "Grades",
      "A 5 is the best: 90% right at the first try. A 4 takes 75%, and a 3 takes 50%. Below that it is a 2. You win the picture whatever the grade.",
    ],
    ["Keys", "Type with the digits, rub out with Backspace, and check with Enter."],
    [
      "For parents",
      "Each child has their own operations, number of questions, range and times tables. No answer is negative, every division is exact, and no result passes 100 unless you allow it.",
    ],
    [
      "The diary",
      "It has every grade, and the facts most often missed. A missed fact is asked more often until it has been right twice. A wait of over two minutes for one answer counts as two minutes.",
    ],
  ],
};
