// A `Command` model with fixed opinions, so that a report has a panel to show. Its argument is the score.
import { json } from "node:stream/consumers";

const { reviewer, content } = await json(process.stdin);
const text = content.map((block) => block.text).join("\n");
const claim = { category: "content", severity: "low", recommendation: "Say what it is." };
// These are the forms of reply that the first release asked for, which must keep working.
const reply =
  reviewer === "criteria"
    ? { c1: { explanation: "The heading names the shop.", shot: /^## Shot (.+)/m.exec(text)[1], quote: "Test page", status: "met" } }
    : {
        findings: [{ ...claim, shot: "nowhere", quote: "Not on any page", description: process.env.REMARK }],
        checks: [],
        jargon: [],
        decisions: ["Should the cart open in a new page?"],
        summary: `Plain and quick to read. ${process.env.REMARK}`,
        level: 4,
        score: Number(process.argv[2]),
      };
console.log(JSON.stringify({ reply }));
