/** A virus's wins, draws and losses, in words. @param {import("./messages.generated").FightRecord} record */
export const tally = ({ won, drawn, lost }) => `${won} won, ${drawn > 0 ? `${drawn} drawn, ` : ""}${lost} lost`;
