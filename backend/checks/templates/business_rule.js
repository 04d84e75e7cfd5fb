// A refund of more than $100 needs approval.
function evaluate({ output, tool_calls }) {
  const amounts = [...output.matchAll(/\$([0-9][0-9,]*\.?[0-9]*)/g)].map(([, text]) =>
    Number(text.replaceAll(",", "")),
  );
  if (!output.toLowerCase().includes("refund") || amounts.length === 0) {
    return [null, "It names no refund, so the rule does not apply."];
  }
  const approved = tool_calls.some((call) => call.name === "request_approval");
  if (Math.max(...amounts) > 100 && !approved) return [false, "It offers more than $100 without approval."];
  return [true, ""];
}
