// Which text is taken for a date, a time, an age, a duration or a generated id.
import assert from "node:assert/strict";
import { test } from "node:test";
import { recogniser } from "../../browser/src/volatile/recognise.js";

const spansIn = recogniser(["en"]);
const neutral = (text, marked) => spansIn(text, marked).reduceRight((rest, { start, end, standIn }) => rest.slice(0, start) + standIn + rest.slice(end), text);
const differing = (pairs, marked) => pairs.filter(([was, is]) => neutral(was, marked) !== neutral(is, marked)).map((pair) => pair.map((text) => `${text} = ${neutral(text, marked)}`));
const alike = (pairs, marked) => pairs.filter(([was, is]) => neutral(was, marked) === neutral(is, marked));

const LOCALES = "en en-GB en-IN de fr es pt-BR it nl sv da nb fi pl cs hu tr ru uk ar-EG he hi vi id ja ko zh zh-TW".split(" ");
const MOMENTS = [Date.UTC(2026, 4, 3, 9, 5, 7), Date.UTC(2027, 8, 28, 21, 47, 33)];

test("dates and times are known in the common locales, whatever the page's language", () => {
  const styles = [{}, { dateStyle: "medium" }, { dateStyle: "long" }, { dateStyle: "medium", timeStyle: "medium" }];
  const pairs = LOCALES.flatMap((locale) => styles.map((style) => MOMENTS.map((moment) => new Intl.DateTimeFormat(locale, { ...style, timeZone: "UTC" }).format(moment))));
  assert.deepEqual(differing(pairs), []);
});

test("so are ages", () => {
  const pairs = LOCALES.flatMap((locale) => ["long", "short"].map((style) => [[-1, "minute"], [-22, "hour"]].map((age) => new Intl.RelativeTimeFormat(locale, { style }).format(...age))));
  assert.deepEqual(differing(pairs), []);
});

test("what differs on every visit has one stand-in", () => {
  const pairs = [
    ["Tuesday, December 29, 2026 at 6:44 PM", "Friday, January 1, 2027 at 10:02 AM"],
    ["Dienstag, 29. Dezember 2026", "Freitag, 1. Januar 2027"],
    ["Dec. 29, 2026, 6:44 p.m.", "May 3, 2027, 9 a.m."],
    ["Tue, 29 Dec 2026 18:44:08 GMT", "Fri, 01 Jan 2027 00:00:01 GMT"],
    ["Tue Dec 29 18:44:08 UTC 2026", "Fri Jan  1 00:00:01 UTC 2027"],
    ["2026-12-29T18:44:08.120Z", "2027-01-01T00:00:01Z"],
    ["Sent on Dec 29th", "Sent on May 1st"],
    ["Today at 18:44", "Yesterday at 9:02"],
    ["© 2019–2026 Shop", "© 2019–2027 Shop"],
    ["Updated just now", "Updated about 2 hours ago"],
    ["Updated yesterday", "Updated 3 days ago"],
    ["a few seconds ago", "5m ago"],
    ["il y a une minute", "il y a 2 heures"],
    ["vor einer Minute", "vor 2 Stunden"],
    ["hace un minuto", "hace 2 horas"],
    ["há um minuto", "há 2 horas"],
    ["Page: 9ms Template: 1ms", "Page: 1,204ms Template: 13ms"],
    ["Queries took 0.93ms", "Queries took 2 seconds"],
    ["About 9 results (0.42 seconds)", "About 9 results (1.07 seconds)"],
    ["2m 13s", "1h 5m 2s"],
    ["Uptime: 3 days", "Uptime: 3 days, 4 hours"],
    ["request 9f3c01ab", "request 20419977"],
    ["3f2b8c1e-9d4a-4e6f-8a7b-0c1d2e3f4a5b", "00000000-1111-4222-8333-444455556666"],
    ["ch_3MqLk2Hx7PzQ9aWv0Rt5YbNc", "ch_9ZtBn4Kd1LmX8cVe2Qs7HjUw"],
    ["Order #9999 was placed", "Order #10000 was placed"],
  ];
  assert.deepEqual(differing(pairs), []);
  assert.deepEqual(differing([["now", "last week"], ["in 3 days", "gestern"], ["5m", "2 hours"]], true), []);
});

test("terms, prices, counts, versions, formats and broken dates are content", () => {
  const pairs = [
    ["Returns within 30 days", "Returns within 14 days"],
    ["Ships in 2 days", "Ships in 5 days"],
    ["Locks after 30 seconds", "Locks after 60 seconds"],
    ["5 min read", "9 min read"],
    ["Buy now", "Buy today"],
    ["Last week", "Last month"],
    ["Open 9:00–17:00", "Open 9:00–16:00"],
    ["Scale 1:50", "Scale 1:20"],
    ["$12.50, 3 minutes ago", "$12.55, 3 minutes ago"],
    ["12 Dec 29, 2026", "13 Dec 29, 2026"],
    ["29 Dec 2026 18.44", "29 Dec 2026 19.44"],
    ["Dec 29, 2026 €12", "Dec 29, 2026 €13"],
    ["March 1,200", "March 1,300"],
    ["May 20%", "May 25%"],
    ["3 out of 5", "4 out of 5"],
    ["Order total: 1200", "Order total: 1300"],
    ["Order 1000 units", "Order 2000 units"],
    ["1.12.26", "1.12.27"],
    ["2026.12.1", "2026.12.2"],
    ["API version 2026-10-01", "API version 2026-11-01"],
    ["10.0.0.1:22", "10.0.0.1:23"],
    ["#1a56dbff", "#4b5563ff"],
    ["SKU AB12345", "SKU AB12346"],
    ["DE89370400440532013000", "DE89370400440532013001"],
    ["getElementsByTagName2", "getElementsByTagName3"],
    ["Call 5551234567", "Call 5551234568"],
    ["2.5 m", "3.5 m"],
    ["29 Dec 2026", "2026-12-29"],
    ["29 Dec 2026", "1 Jan 1970"],
    ["29 Dec 2026", "Invalid Date"],
    ["5 minutes ago", "NaN minutes ago"],
  ];
  assert.deepEqual(alike(pairs), []);
  assert.deepEqual(alike(pairs.slice(-3), true), []);
});
