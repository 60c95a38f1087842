// A `Command` model with fixed opinions, so that a report has a panel to show. Its argument is the score.
import { json } from "node:stream/consumers";

const { reviewer, schema } = await json(process.stdin);
const claim = { element: "", criterion: "", category: "content", severity: "low", recommendation: "Say what it is." };
const ruling = ([id, { properties }]) => [
  id,
  { explanation: "The heading names the shop.", shot: properties.shot.enum[0], element: "", quote: "Test page", status: "met" },
];
const reply =
  reviewer === "criteria"
    ? Object.fromEntries(Object.entries(schema.properties).map(ruling))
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
