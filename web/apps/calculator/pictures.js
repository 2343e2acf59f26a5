// The server picks pictures from the files in `pictures/`. Each needs its captions here.

import { h } from "../../vendor/preact.js";
import { language } from "./language.js";

/** In English and Russian. @type {Record<string, [string, string]>} */
export const CAPTIONS = {
  aeroplane: ["An aeroplane above the clouds", "Самолёт над облаками"],
  astronaut: ["An astronaut on the Moon", "Космонавт на Луне"],
  balloon: ["A hot-air balloon over the town", "Воздушный шар над городом"],
  bear: ["A bear with a pot of honey", "Медведь с горшочком мёда"],
  camel: ["A camel by the pyramids", "Верблюд у пирамид"],
  castle: ["A castle on a hill", "Замок на холме"],
  cat: ["A cat by the fireplace", "Кот у камина"],
  crab: ["A crab and a sandcastle", "Краб и замок из песка"],
  dinosaur: ["A dinosaur and a volcano", "Динозавр и вулкан"],
  dog: ["A puppy flying a kite", "Щенок с воздушным змеем"],
  dragon: ["A dragon toasting marshmallows", "Дракон жарит зефир"],
  ducks: ["A duck and her ducklings", "Утка с утятами"],
  elephant: ["An elephant taking a shower", "Слон принимает душ"],
  "fire-engine": ["A fire engine rescuing a kitten", "Пожарная машина спасает котёнка"],
  fox: ["A fox in the autumn wood", "Лиса в осеннем лесу"],
  frog: ["A frog in the rain", "Лягушка под дождём"],
  giraffe: ["A giraffe at sunset", "Жираф на закате"],
  hedgehog: ["A hedgehog carrying apples", "Ёжик несёт яблоки"],
  lighthouse: ["A lighthouse at night", "Маяк ночью"],
  lion: ["A lion and a mouse", "Лев и мышка"],
  monkey: ["A monkey in the jungle", "Обезьянка в джунглях"],
  octopus: ["An octopus with a treasure chest", "Осьминог и сундук с сокровищами"],
  owl: ["An owl under the moon", "Сова под луной"],
  panda: ["A panda eating bamboo", "Панда ест бамбук"],
  penguins: ["Penguins on the ice", "Пингвины на льдине"],
  rabbit: ["A rabbit's birthday cake", "День рождения кролика"],
  robot: ["A robot watering flowers", "Робот поливает цветы"],
  rocket: ["A rocket among the planets", "Ракета среди планет"],
  ship: ["A pirate ship", "Пиратский корабль"],
  snowman: ["A snowman by a cottage", "Снеговик у избушки"],
  submarine: ["A submarine among the fish", "Подводная лодка среди рыб"],
  tractor: ["A tractor on the farm", "Трактор на ферме"],
  train: ["A steam train on a bridge", "Паровоз на мосту"],
  turtle: ["A turtle on the coral reef", "Черепаха на коралловом рифе"],
  unicorn: ["A unicorn under a rainbow", "Единорог под радугой"],
  whale: ["A whale and her calf", "Кит с китёнком"],
};

export const PICTURE_COUNT = Object.keys(CAPTIONS).length;

/** @param {string} name */
export const caption = (name) => CAPTIONS[name]?.[language() === "ru" ? 1 : 0] ?? "";

/** @type {(name: string, alt?: string) => import("../../vendor/preact").JSX.Element} */
export const picture = (name, alt = "") =>
  h("img", {
    class: "picture",
    src: `/apps/calculator/pictures/${name}.svg`,
    alt,
    width: 800,
    height: 600,
    draggable: false,
  });
