function evaluate({ history }) {
  const own = history.filter((turn) => ["assistant", "model", "ai", "bot", "agent"].includes(turn.role.toLowerCase()));
  // The output is a reply too, and calling a tool is not.
  return 1 + own.filter((turn) => !turn.tool_calls?.length).length;
}
