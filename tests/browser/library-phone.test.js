import { DEVICES, useApp } from "./app.js";
import { testEveryGame } from "./library.js";

testEveryGame(useApp(), ...DEVICES[1]);
